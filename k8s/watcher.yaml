apiVersion: apps/v1
kind: Deployment
metadata:
  name: watcher
  namespace: rugwatch
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: watcher
  template:
    metadata:
      labels:
        app.kubernetes.io/component: watcher
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/path: /q/metrics
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/arch: amd64
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: watcher
          image: registry.example/rugwatch
          env:
            - name: RUGWATCH_ROLES
              value: watcher
            - name: RUGWATCH_DB_URL
              valueFrom:
                secretKeyRef: {name: rugwatch, key: db-url}
            - name: RUGWATCH_WORKER_DB_PASSWORD
              valueFrom:
                secretKeyRef: {name: rugwatch, key: worker-db-password}
            - name: RUGWATCH_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: rugwatch, key: admin-token}
          envFrom:
            - configMapRef: {name: rugwatch}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: state, mountPath: /var/lib/rugwatch}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: state
          emptyDir: {sizeLimit: 8Gi}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
