conventions:
  - {id: no-println, message: Log with slog, forbid: 'fmt\.Println\(', paths: ["*.go"]}
advisory:
  - {rule: conventions.no-println, until: 2027-01-31}
