apiVersion: apps/v1
kind: Deployment
metadata:
  name: dealsift
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # It would add variables named after each Service, and theirs begin with DEALSIFT_ as our settings do.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 50
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: dealsift
          image: dealsift
          ports:
            - name: http
              containerPort: 8000
          env:
            - name: DEALSIFT_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: dealsift, key: service-token}
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 2Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          lifecycle:
            # Requests keep arriving for a moment after a pod is told to stop.
            preStop:
              exec:
                command: [sleep, "5"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
