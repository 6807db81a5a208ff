# What the gateway and the three services have in common. Each adds its name, arguments and settings.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, service.yaml, autoscaler.yaml]
