apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  namespace: rugwatch-workers
spec:
  # As long as the startup probe waits.
  progressDeadlineSeconds: 1800
  # The dedicated nodes may have no room for a spare pod, and jobs can wait.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  selector:
    matchLabels:
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/component: worker
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Time to remove the sandboxes and stop the engine.
      terminationGracePeriodSeconds: 90
      # A package that escapes its sandbox has the node, so nothing else should run there.
      nodeSelector:
        kubernetes.io/arch: amd64
        rugwatch.dev/worker: "true"
      tolerations:
        - {key: rugwatch.dev/worker, operator: Exists, effect: NoSchedule}
      containers:
        - name: worker
          image: registry.example/rugwatch
          env:
            - name: RUGWATCH_ROLES
              value: worker
            - name: RUGWATCH_DB_URL
              valueFrom:
                secretKeyRef: {name: rugwatch-worker, key: db-url}
          envFrom:
            - configMapRef: {name: rugwatch-worker}
          ports:
            - {name: http, containerPort: 8080}
          # The port opens only once the sandbox image is built.
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 180
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          # Two sandboxes of 4 GiB and 2 CPUs each, plus the JVM and the engine.
          resources:
            requests: {cpu: "4", memory: 12Gi, ephemeral-storage: 16Gi}
            limits: {cpu: "6", memory: 12Gi, ephemeral-storage: 24Gi}
          securityContext:
            privileged: true
            runAsUser: 0
            runAsGroup: 0
          volumeMounts:
            - {name: state, mountPath: /var/lib/rugwatch}
      volumes:
        - name: state
          emptyDir: {}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker
  namespace: rugwatch-workers
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker}
  minReplicas: 1
  maxReplicas: 8
  metrics:
    - type: External
      external:
        metric: {name: rugwatch_queue_depth}
        target: {type: AverageValue, averageValue: "20"}
  # A new worker takes minutes to start, so neither add nor remove them in haste.
  behavior:
    scaleUp:
      stabilizationWindowSeconds: 120
      policies:
        - {type: Pods, value: 2, periodSeconds: 300}
    scaleDown:
      stabilizationWindowSeconds: 1800
