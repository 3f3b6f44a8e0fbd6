# The fields of KEDA's ScaledObject that the chart uses, and the parameters of its nats-jetstream scaler.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: scaledobjects.keda.sh }
spec:
  group: keda.sh
  scope: Namespaced
  names: { kind: ScaledObject, plural: scaledobjects }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [scaleTargetRef, triggers]
              properties:
                scaleTargetRef: { type: object, required: [name], properties: { name: { type: string } } }
                minReplicaCount: { type: integer }
                maxReplicaCount: { type: integer }
                pollingInterval: { type: integer }
                triggers:
                  type: array
                  items:
                    type: object
                    required: [type, metadata]
                    properties:
                      type: { type: string, enum: [nats-jetstream] }
                      name: { type: string }
                      metadata:
                        type: object
                        required: [natsServerMonitoringEndpoint, account, stream, consumer]
                        properties:
                          natsServerMonitoringEndpoint: { type: string }
                          useHttps: { type: string, enum: ["true", "false"] }
                          account: { type: string }
                          stream: { type: string }
                          consumer: { type: string }
                          lagThreshold: { type: string, pattern: "^[1-9][0-9]*$" }
