conventions:
  - {id: changelog, message: Describe the API change, paths: [/api/], require: [/CHANGELOG.md]}
