# METADATA
# description: |
#   A file that was too large to read makes the verdict incomplete, since no rule or reviewer saw its lines. One that
#   is deleted, or that the base marks as generated or vendored, is only named. The same goes for a changed
#   file that a rule names in `custom.reads` and that could not be read, and for source code that is binary.
# custom:
#   example:
#     fires: The change adds a 200 MB text file.
#     does_not_fire: The base marks that file as generated.
#   parameters:
#     except:
#       default: []
#       description: Globs for more files that may merge unread.
package reviewctl.rules.gate.too_large

import data.reviewctl.lib.paths

incomplete contains {"reason": sprintf("%s is too large to read; %s", [file.path, _way_out])} if {
	some file in input.change.files
	file.too_large
	not _excuse(file)
}

incomplete contains {"reason": sprintf("%s; to let it merge, list it in this rule's `except`", [_unread(path)])} if {
	some path in input.change.unread
	_missed(path)
}

# A few NUL bytes in a comment leave a program working, and would hide all of its lines.
incomplete contains {"reason": reason} if {
	some file in input.change.files
	file.binary
	regex.match(`(?i)\.([cm]?[jt]sx?|py|rb|php|pl|lua|(ba|z)?sh|ps1|[ch](pp)?|cc|cs|go|rs|java|kt|swift|sql)$`, file.path)
	not _excuse(file)
	reason := sprintf("%s is binary, so it was not read; save it as text, or list it in this rule's `except`", [file.path])
}

notice contains {"reason": sprintf("%s is too large to read, and is %s", [file.path, _excuse(file)])} if {
	some file in input.change.files
	file.too_large
}

notice contains {"reason": _unread(path)} if {
	some path in input.change.unread
	not _missed(path)
}

_missed(path) if {
	some file in input.change.files
	file.path == path
	not _excuse(file)
}

_unread(path) := sprintf("a rule could not read %s: it is a link, is over 8 MiB, or is not what the diff shows", [path])

_way_out := concat(" ", [
	"split the change, or first mark the file on the base branch, as `linguist-generated` or `linguist-vendored` in",
	".gitattributes or in this rule's `except`",
])

_excuse(file) := "deleted" if {
	file.status == "deleted"
} else := "generated" if {
	file.generated
} else := "vendored" if {
	file.vendored
} else := "excepted by the config" if {
	paths.matches(input.params["gate.too_large"].except, file.path)
}
