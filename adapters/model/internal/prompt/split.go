package prompt

import (
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/schemas"
)

// hunkHeader is an upper bound on the length of a hunk's first line.
const hunkHeader = 56

// Part is as much of a diff as one request holds.
type Part struct {
	// Files may hold only some of their hunks.
	Files []schemas.File
	// Cut lists the files with a line that had to be shortened.
	Cut  []string
	size int
}

// Split packs files into parts whose diffs have at most room bytes. It divides a file only if it must.
func Split(files []schemas.File, room int) []Part {
	parts := []Part{{}}
	for _, file := range files {
		pieces, cut := divide(file, room)
		for _, piece := range pieces {
			size := len(brief.Diff(piece))
			if last := parts[len(parts)-1]; last.size > 0 && last.size+size > room {
				parts = append(parts, Part{})
			}
			last := &parts[len(parts)-1]
			last.Files, last.size = append(last.Files, piece), last.size+size
			if cut {
				last.Cut = append(last.Cut, file.Path)
			}
		}
	}
	return parts
}

// divide makes pieces of a file's diff that fit the room, each with true line numbers.
func divide(file schemas.File, room int) (pieces []schemas.File, cut bool) {
	if len(file.Hunks) == 0 || len(brief.Diff(file)) <= room {
		return []schemas.File{file}, false
	}
	piece := file
	piece.Hunks = []schemas.Hunk{{}}
	room = max(room-len(brief.Diff(piece)), 2*hunkHeader)
	piece.Hunks = nil
	used := 0
	for _, hunk := range file.Hunks {
		at := schemas.Span{OldStart: hunk.OldStart, NewStart: hunk.NewStart}
		for i, line := range hunk.Lines {
			if longest := room - hunkHeader - 1; len(line) > longest {
				line, cut = strings.ToValidUTF8(line[:longest], ""), true
			}
			if used > 0 && used+hunkHeader+len(line)+1 > room {
				pieces, piece.Hunks, used = append(pieces, piece), nil, 0
			}
			if i == 0 || used == 0 {
				piece.Hunks, used = append(piece.Hunks, schemas.Hunk{Span: at}), used+hunkHeader
			}
			used += len(line) + 1
			extend(&piece.Hunks[len(piece.Hunks)-1], line, &at)
		}
	}
	return append(pieces, piece), cut
}

func extend(hunk *schemas.Hunk, line string, next *schemas.Span) {
	hunk.Lines = append(hunk.Lines, line)
	if !strings.HasPrefix(line, "+") {
		hunk.OldLines++
		next.OldStart++
	}
	if !strings.HasPrefix(line, "-") {
		hunk.NewLines++
		next.NewStart++
	}
}
