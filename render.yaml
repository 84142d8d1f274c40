# A Blueprint for Render: see docs/hosting.md.
services:
  - type: web
    name: scorekeeper
    runtime: docker
    plan: starter # The free plan has no disk.
    healthCheckPath: /healthz
    autoDeployTrigger: "off" # An upgrade restarts the server, so the host picks the moment.
    disk:
      name: data
      mountPath: /data
      sizeGB: 2
    envVars:
      # With a domain of your own, put `value: https://cards.example.com` in place of `fromService`.
      - key: SCOREKEEPER_PUBLIC_URL
        fromService:
          type: web
          name: scorekeeper
          envVarKey: RENDER_EXTERNAL_URL
      # Render's own network, and then Cloudflare's, which stands in front of it.
      - key: SCOREKEEPER_TRUSTED_PROXIES
        value: >-
          127.0.0.1 10.0.0.0/8
          103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14 108.162.192.0/18
          131.0.72.0/22 141.101.64.0/18 162.158.0.0/15 172.64.0.0/13 173.245.48.0/20 188.114.96.0/20
          190.93.240.0/20 197.234.240.0/22 198.41.128.0/17
      # Render asks for these two.
      - key: SCOREKEEPER_CONTACT
        sync: false
      - key: SCOREKEEPER_INVITE
        sync: false
