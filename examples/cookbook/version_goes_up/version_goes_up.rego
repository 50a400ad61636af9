# METADATA
# description: A changed VERSION is a higher semantic version.
# custom:
#   reads_changed: [/VERSION]
package reviewctl.rules.repo.version_goes_up

raise contains {"title": "The version must go up", "severity": "important", "path": "VERSION"} if {
	before := trim_space(input.files.VERSION.base_text)
	semver.is_valid(before)
	not _higher(trim_space(input.files.VERSION.text), before)
}

_higher(after, before) if {
	semver.is_valid(after)
	semver.compare(after, before) == 1
}
