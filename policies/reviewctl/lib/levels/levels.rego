# METADATA
# description: The order of severities.
package reviewctl.lib.levels

rank := {"suggestion": 1, "important": 2, "critical": 3}

below := {"critical": "important", "important": "suggestion", "suggestion": "suggestion"}

# METADATA
# description: The highest of some severities, and suggestion for none.
highest(severities) := "critical" if {
	"critical" in severities
} else := "important" if {
	"important" in severities
} else := "suggestion"
