package web_test

import "maps"

func init() {
	maps.Copy(rules, apiRules)
	queries["/api/v1/feed"] = queries["/feed"]
}

// apiRules is the API's rows of the visibility table. A row's one field is its body.
var apiRules = map[string]rule{
	"GET /api/v1/openapi.json": {}, "POST /api/v1/hobbies": {}, "POST /api/v1/clubs": {},

	"GET /api/v1/me":      {access: listing},
	"GET /api/v1/today":   {access: listing},
	"GET /api/v1/hobbies": {access: listing},
	"GET /api/v1/feed":    {access: listing},
	"GET /api/v1/clubs":   {access: listing},

	"GET /api/v1/hobbies/:id":                      {access: hobbyReaders},
	"GET /api/v1/hobbies/:id/days":                 {access: hobbyReaders},
	"GET /api/v1/hobbies/:id/stats":                {access: hobbyReaders},
	"PUT /api/v1/hobbies/:id":                      {authorOnly, []string{`{"minutes": 5}`}},
	"DELETE /api/v1/hobbies/:id":                   {access: authorOnly},
	"GET /api/v1/hobbies/:id/days/:day":            {access: authorOnly},
	"PUT /api/v1/hobbies/:id/days/:day":            {access: authorOnly},
	"DELETE /api/v1/hobbies/:id/days/:day":         {access: authorOnly},
	"POST /api/v1/hobbies/:id/days/:day/additions": {authorOnly, []string{`{"minutes": 5}`}},
	"POST /api/v1/hobbies/:id/days/:day/photos":    {access: authorOnly},
	"GET /api/v1/hobbies/:id/timer":                {access: authorOnly},
	"PUT /api/v1/hobbies/:id/timer":                {access: authorOnly},
	"DELETE /api/v1/hobbies/:id/timer":             {access: authorOnly},

	"GET /api/v1/records/:id":             {access: readers},
	"DELETE /api/v1/records/:id":          {access: authorOnly},
	"GET /api/v1/photos/:id":              {access: readers},
	"PUT /api/v1/records/:id/reaction":    {access: readers},
	"DELETE /api/v1/records/:id/reaction": {access: readers},
	"GET /api/v1/records/:id/reactions":   {access: readers},
	"GET /api/v1/records/:id/comments":    {access: readers},
	"POST /api/v1/records/:id/comments":   {readers, []string{`{"body": "Well done"}`}},
	"PUT /api/v1/comments/:id":            {authorOnly, []string{`{"body": "Changed"}`}},
	"DELETE /api/v1/comments/:id":         {access: authorOnly},

	"GET /api/v1/clubs/:id":                      {access: clubMembers},
	"GET /api/v1/clubs/:id/feed":                 {access: clubMembers},
	"GET /api/v1/clubs/:id/members":              {access: clubMembers},
	"POST /api/v1/clubs/:id/members":             {access: clubMembers},
	"DELETE /api/v1/clubs/:id/members/:username": {access: authorOnly},
	"PUT /api/v1/join/:token":                    {access: linkHolders},
	"GET /api/v1/clubs/:id/challenges":           {access: clubMembers},
	"GET /api/v1/challenges/:id":                 {access: clubMembers},
}
