apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../server]
nameSuffix: -classifier
labels:
  - pairs:
      app.kubernetes.io/component: classifier
    includeSelectors: true
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args
        value: [service, classifier, --host, 0.0.0.0, --port, "8000", --workers, "2"]
