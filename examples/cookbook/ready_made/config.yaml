rules:
  pull.owners: {enabled: true}
  hygiene.licence_header: {enabled: true, paths: ["*.go"]}
  hygiene.companion: {enabled: true}
  hygiene.new_dependency: {enabled: true, allow: ["@acme/*"]}
  hygiene.size: {enabled: true, max_lines: 800}
  hygiene.suppression: {enabled: true}
