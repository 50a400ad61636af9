package sarif

import (
	"cmp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxChain ends a chain of uriBaseId or parentIndex that is a loop.
const maxChain = 32

// locations returns where a result is. A place inside an archive is no place in the repository, so the archive
// stands for it, and members lists it for the body.
func (r *reader) locations(res *result) (locations []schemas.Location, members []string) {
	for _, l := range res.Locations {
		place := r.place(l)
		if l.Physical != nil {
			if archive := r.archive(l.Physical.Artifact); archive != "" {
				if place.Path != "" {
					members = append(members, reading.Item(place, "within "+archive))
				}
				place = schemas.Location{Path: archive}
			}
		}
		if place.Path != "" {
			locations = append(locations, place)
		}
	}
	if len(locations) == 0 && res.Target != nil {
		return []schemas.Location{{Path: cmp.Or(r.archive(*res.Target), r.path(*res.Target))}}, nil
	}
	return locations, members
}

// related lists the related locations. They are not the finding's own, or they would bring it into scope.
func (r *reader) related(locations []location, rule rule) []string {
	var items []string
	for _, l := range locations {
		place, remark := r.place(l), ""
		if place.Path == "" {
			continue
		}
		if l.Message != nil {
			remark = r.text(*l.Message, rule)
		}
		items = append(items, reading.Item(place, remark))
	}
	return items
}

func (r *reader) place(l location) schemas.Location {
	if l.Physical == nil {
		return schemas.Location{}
	}
	region := l.Physical.Region
	return schemas.Location{
		Path: r.path(l.Physical.Artifact), Line: int(region.StartLine),
		EndLine: reading.LastLine(int(region.StartLine), int(region.EndLine), int(region.EndColumn)),
	}
}

// archive returns the path of the outermost file that holds an artifact, or "".
func (r *reader) archive(a artifactLocation) string {
	var outermost artifactLocation
	entry := at(r.Artifacts, a.Index)
	for i := 0; entry != nil && i < maxChain; i++ {
		if entry = at(r.Artifacts, entry.Parent); entry != nil && !entry.isFolder() {
			outermost = entry.Location
		}
	}
	return r.path(outermost)
}

// path resolves an artifact's index and its bases. The whole project, ".", is no path.
func (r *reader) path(a artifactLocation) string {
	if entry := at(r.Artifacts, a.Index); a.URI == "" && entry != nil {
		a = entry.Location
	}
	if a.URI == "" || *r.budget < 0 {
		return ""
	}
	path := r.based(reading.URIPath(a.URI), a.Base)
	if path == "." || path == "./" || strings.HasSuffix(path, "/.") {
		return ""
	}
	return path
}

// based puts a chain of bases before a path. A chain that never ends says nothing.
func (r *reader) based(relative, id string) string {
	path := relative
	defer func() { *r.budget -= len(path) }()
	for range maxChain {
		base, known := r.Bases[id]
		if !known || path == "" || isAbsolute(path) || len(path) > reading.MaxPath {
			return path
		}
		if base.URI != "" {
			path = strings.TrimSuffix(reading.URIPath(base.URI), "/") + "/" + strings.TrimPrefix(path, "./")
		}
		id = base.Base
	}
	return relative
}

func isAbsolute(path string) bool {
	return path[0] == '/' || len(path) > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\') || strings.Contains(path, "://")
}
