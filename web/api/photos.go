package api

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"pastime/internal/photo"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
	"pastime/web/request"
)

// Photo is a record's photo.
type Photo struct {
	ID     int64  `json:"id"`
	Path   string `json:"path" doc:"Where to get it, with the token."`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Alt    string `json:"alt"`
}

func photoOf(p photo.Photo) Photo {
	return Photo{p.ID, fmt.Sprint(Prefix, "/photos/", p.ID), p.Width, p.Height, p.Alt}
}

// addPhotos is the one operation whose body is not JSON.
const addPhotos = "addPhotos"

var (
	photoUpload = request.Upload{Files: photo.MaxPerRecord, Bytes: photo.MaxBytes}
	binary      = &huma.Schema{Type: huma.TypeString, Format: "binary"}
)

// photosBody is read by the site itself, as a page's form is, within the same limits.
var photosBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"multipart/form-data": {Schema: &huma.Schema{
	Type: huma.TypeObject, Required: []string{"photos"}, AdditionalProperties: false, Properties: map[string]*huma.Schema{
		"photos": {Type: huma.TypeArray, Items: binary, MaxItems: new(photo.MaxPerRecord)},
		"alt":    {Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString}, Description: "A description of each, in order."},
	},
}}}}

func givesPicture(o huma.Operation) huma.Operation {
	o.Responses[strconv.Itoa(http.StatusOK)] = &huma.Response{Content: map[string]*huma.MediaType{"image/*": {Schema: binary}}}
	return o
}

// addPhotos records the day if it has no record. A photo that it has already is not added again.
func (h *Handlers) addPhotos(r *request.Request, in *ByDay) (ownRecord, error) {
	if !strings.HasPrefix(r.HTTP.Header.Get("Content-Type"), "multipart/") {
		return ownRecord{}, fault.Field("photos", "error.no_file")
	}
	for _, name := range r.FieldNames() {
		if name != "photos" && name != "alt" {
			return ownRecord{}, unknownField(name)
		}
	}
	uploads := r.Photos()
	if len(uploads) == 0 {
		r.Refuse(fault.Field("photos", "error.no_file"))
	}
	if err := r.Err(); err != nil {
		return ownRecord{}, err
	}
	return h.save(r, *in, record.Change{}, uploads)
}

type photoInput struct {
	ByID
	Size string `query:"size" enum:"thumb" doc:"For a smaller one."`
}

// picture is an answer that writes itself.
type picture struct{ Body func(huma.Context) }

func (h *Handlers) getPhoto(r *request.Request, in *photoInput) (*picture, error) {
	file, err := h.Photos.Open(r.Context(), r.Viewer, in.ID, r.PictureSize())
	if err != nil {
		return nil, err
	}
	return &picture{func(huma.Context) {}}, r.Picture(file)
}
