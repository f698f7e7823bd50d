apiVersion: v1
kind: Namespace
metadata:
  name: rugwatch
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # Enforcement sees only pods; this reports a Deployment when it is applied.
    pod-security.kubernetes.io/warn: restricted
---
# Apart, so that only workers may be privileged, and so that they cannot mount the service's secret.
apiVersion: v1
kind: Namespace
metadata:
  name: rugwatch-workers
  labels:
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/warn: privileged
