package heif

import (
	"errors"
	"fmt"
)

// maxItems bounds the items, the properties and the tiles of a file. 100 megapixels are about 400 tiles.
const maxItems = 2048

var errTooMany = errors.New("too many items or properties")

// item is a part of a file: a coded picture, a grid of them, or metadata.
type item struct {
	kind       string
	place      place
	properties []int16 // counted from 1
	tiles      []int64
	describes  []int64 // the items of which it is the transparency, the depth or the like
	multiplied bool    // Its colours are multiplied by its transparency.
}

type property struct {
	kind string
	body []byte
}

// index is what a file's meta box says (ISO/IEC 23008-12).
type index struct {
	primary    int64
	items      map[int64]*item
	properties []property
	inline     []byte // data that is kept in the meta box itself
}

func parseIndex(meta *fields) (*index, error) {
	x := &index{items: map[int64]*item{}}
	meta.version()
	for kind, body := range meta.boxes() {
		switch kind {
		case "pitm":
			version, _ := body.version()
			x.primary = body.count(version > 0)
		case "iinf":
			x.readKinds(body)
		case "iloc":
			x.readPlaces(body)
		case "iref":
			x.readReferences(body)
		case "iprp":
			x.readProperties(body)
		case "idat":
			x.inline = body.rest
		}
	}
	if meta.err != nil {
		return nil, fmt.Errorf("read meta box: %w", meta.err)
	}
	return x, nil
}

// readItem reads an id, and returns its item. The boxes come in any order, so any of them may be the first to name it.
func (x *index) readItem(f *fields, wide bool) *item {
	id := f.count(wide)
	if x.items[id] == nil {
		x.items[id] = &item{}
	}
	if len(x.items) > maxItems {
		f.err = errTooMany
	}
	return x.items[id]
}

func (x *index) readKinds(f *fields) {
	version, _ := f.version()
	f.count(version > 0)
	for kind, entry := range f.boxes() {
		if version, _ := entry.version(); kind == "infe" && version >= 2 {
			it := x.readItem(entry, version > 2)
			entry.take(2)
			it.kind = string(entry.take(4))
		}
	}
}

func (x *index) readReferences(f *fields) {
	version, _ := f.version()
	for kind, entry := range f.boxes() {
		from := x.readItem(entry, version > 0)
		for left := entry.number(2); left > 0 && entry.err == nil; left-- {
			switch to := entry.count(version > 0); kind {
			case "dimg":
				from.tiles = append(from.tiles, to)
			case "auxl":
				from.describes = append(from.describes, to)
			case "prem":
				from.multiplied = true
			}
		}
	}
}

func (x *index) readProperties(f *fields) {
	for kind, body := range f.boxes() {
		switch kind {
		case "ipco":
			for kind, p := range body.boxes() {
				if x.properties = append(x.properties, property{kind, p.rest}); len(x.properties) > maxItems {
					p.err = errTooMany
				}
			}
		case "ipma":
			x.readAssociations(body)
		}
	}
}

func (x *index) readAssociations(f *fields) {
	version, flags := f.version()
	size := 1 + flags&1
	for left := f.number(4); left > 0 && f.err == nil; left-- {
		it := x.readItem(f, version > 0)
		it.properties = make([]int16, f.number(1))
		for i := range it.properties {
			it.properties[i] = int16(f.number(size) & (1<<(8*size-1) - 1)) // The top bit marks it as essential.
		}
	}
}

// propertiesOf returns an item's properties, in the order in which they apply.
func (x *index) propertiesOf(it *item) (found []property) {
	for _, n := range it.properties {
		if n > 0 && int(n) <= len(x.properties) {
			found = append(found, x.properties[n-1])
		}
	}
	return found
}

// property returns the body of an item's first property of a kind, or nil.
func (x *index) property(it *item, kind string) []byte {
	for _, p := range x.propertiesOf(it) {
		if p.kind == kind {
			return p.body
		}
	}
	return nil
}
