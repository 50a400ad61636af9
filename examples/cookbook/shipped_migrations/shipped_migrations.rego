# METADATA
# description: A migration that is on the base has already run somewhere.
package reviewctl.rules.repo.shipped_migrations

raise contains {"title": "Add a migration, and leave this one alone", "severity": "critical", "path": file.path} if {
	some file in input.change.files
	startswith(file.old_path, "migrations/")
	file.status in {"modified", "renamed", "deleted"}
}
