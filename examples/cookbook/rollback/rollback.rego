# METADATA
# description: Every migration has its rollback.
# custom:
#   reads: [migrations/]
package reviewctl.rules.repo.rollback

raise contains {"title": sprintf("%s is missing", [down]), "severity": "important", "path": up} if {
	some file in input.change.files
	some touched in {file.path, file.old_path}
	up := replace(touched, ".down.sql", ".up.sql")
	endswith(up, ".up.sql")
	input.files[up].exists
	down := replace(up, ".up.sql", ".down.sql")
	not input.files[down].exists
}
