apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../server]
nameSuffix: -segmenter
labels:
  - pairs:
      app.kubernetes.io/component: segmenter
    includeSelectors: true
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args
        value: [service, segmenter, --host, 0.0.0.0, --port, "8000", --workers, "2"]
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: DEALSIFT_CLASSIFIER_URL, value: "http://dealsift-classifier:8000"}
