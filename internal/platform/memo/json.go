package memo

import "encoding/json"

// JSON remembers what texts meant, for those that are read again and again. The zero JSON is ready for use.
type JSON[T any] struct{ meant Table[string, T] }

// Decode returns a text's value, unless the text is no T. The value is shared: read it only.
func (j *JSON[T]) Decode(text string) (T, bool) {
	if value, known := j.meant.Get(text); known {
		return value, true
	}
	var value T
	if json.Unmarshal([]byte(text), &value) != nil {
		return value, false
	}
	j.meant.Put(text, value, 2*len(text))
	return value, true
}
