# METADATA
# description: Asks for the preferred spelling of a command, as whole words.
# custom:
#   example:
#     fires: An added line says `docker-compose up`, and `prefer` lists that spelling.
#     does_not_fire: An added line says `docker compose up`.
#   enabled: false
#   parameters:
#     prefer:
#       default: {}
#       description: 'For each spelling to avoid, the one to use, such as `{"docker-compose": "docker compose"}`.'
#     paths:
#       default: []
#       description: Globs for the files to check. Empty means all.
#     except:
#       default: [.reviewctl/]
#       description: Globs for files to leave alone.
#     severity:
#       default: suggestion
#       description: The severity of its findings.
package reviewctl.rules.hygiene.spelling

import data.reviewctl.lib.lines

raise contains lines.finding(hit, title, "One spelling keeps the command easy to search for.", params.severity) if {
	params := input.params["hygiene.spelling"]
	some avoided, preferred in params.prefer
	title := sprintf("Write `%s` in place of `%s`", [preferred, avoided])
	some hit in lines.matching(_words(avoided), params.paths, params.except)

	# The preferred spelling may contain the other.
	regex.match(_words(avoided), regex.replace(hit.text, _words(preferred), " "))
}

_words(phrase) := sprintf(`(^|[^\w.-])%s($|[^\w.-]|\.($|\s))`, [replace(_quoted(phrase), " ", `\s+`)])

_quoted(phrase) := regex.replace(phrase, `[\\.+*?()|\[\]{}^$]`, `\$0`)
