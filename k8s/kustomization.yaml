# A base for an overlay that names the image and the database; see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespaces.yaml
  - api.yaml
  - watcher.yaml
  - worker.yaml
  - network-policies.yaml

labels:
  - pairs:
      app.kubernetes.io/name: rugwatch
    includeTemplates: true

configMapGenerator:
  - name: rugwatch
    namespace: rugwatch
    literals:
      # On a public feed, a false alarm would name someone's package.
      - RUGWATCH_DISCLOSURE=held
  - name: rugwatch-worker
    namespace: rugwatch-workers
