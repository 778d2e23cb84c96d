# An operator who may read everything, and change nothing.
operators:
  - name: auditor
    roles: [auditor]
