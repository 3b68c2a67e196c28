package web_test

// access says whom a route serves. Everyone else gets a 404, or if signed out the way to sign in.
type access int

const (
	unrelated    access = iota // it shows or changes nobody else's record, hobby or profile
	listing                    // anyone may open it, and it lists only what they may see
	readers                    // those whom the audience or a club admits
	hobbyReaders               // those whom the audience admits; a club shows records, and no hobby
	clubMembers                // those who are in the author's club
	linkHolders                // anyone who has the club's link, unless they are outside it and have a block with its organiser
	otherReaders               // readers, but not the author
	authorOnly                 // the author
	acquainted                 // those with no block between them and the author, whatever the audience
	others                     // the same, but not the author
	visitors                   // anyone, but only what someone signed out may read
	anyone
	members // anyone who is signed in: it changes only their own side of a block or report
)

// rule is a row of the visibility table. A route's parameters come from the scene.
type rule struct {
	access access
	fields []string // of a form that would succeed, as pairs of names and values
}

// rules has a row for each method of each route.
var rules = map[string]rule{
	"GET /":                 {access: listing},
	"GET /feed":             {access: listing},
	"GET /search":           {access: listing},
	"GET /records":          {access: listing},
	"GET /settings/reports": {access: listing},
	"GET /bookmarks":        {access: listing},
	"GET /notifications":    {access: listing},
	"GET /hobbies":          {access: listing},
	"GET /timers":           {access: listing},
	"GET /review":           {access: listing},
	"GET /review/:period":   {access: listing},

	"GET /today/aside": {access: listing},
	"GET /offline":     {access: listing},

	"GET /records/:id/share":             {access: authorOnly},
	"GET /hobbies/:id/share":             {access: authorOnly},
	"GET /hobbies/:id/cards/:days/share": {access: authorOnly},
	"GET /review/:period/share":          {access: listing},
	"GET /records/:id/preview":           {access: visitors},
	"GET /people/:username/preview":      {access: anyone},

	"GET /records/:id":             {access: readers},
	"DELETE /records/:id":          {access: authorOnly},
	"GET /photos/:id":              {access: readers},
	"GET /photos/:id/:key":         {access: readers},
	"GET /photos/:id/large":        {access: readers},
	"GET /records/:id/activity":    {access: readers},
	"POST /records/:id/activity":   {readers, []string{"hobby", ":own-hobby"}},
	"POST /records/:id/reaction":   {access: readers},
	"PUT /records/:id/reaction":    {access: readers},
	"DELETE /records/:id/reaction": {access: readers},
	"GET /records/:id/reactions":   {access: readers},
	"PUT /records/:id/bookmark":    {access: readers},
	"DELETE /records/:id/bookmark": {access: readers},
	"GET /records/:id/report":      {access: otherReaders},
	"POST /records/:id/report":     {otherReaders, []string{"reason", "spam"}},
	"DELETE /records/:id/report":   {access: members},

	"GET /records/:id/comments":   {access: readers},
	"POST /records/:id/comments":  {readers, []string{"body", "Well done"}},
	"GET /comments/:id":           {access: readers},
	"PUT /comments/:id":           {authorOnly, []string{"body", "Changed"}},
	"DELETE /comments/:id":        {access: authorOnly},
	"GET /comments/:id/edit":      {access: authorOnly},
	"GET /comments/:id/report":    {access: otherReaders},
	"POST /comments/:id/report":   {otherReaders, []string{"reason", "spam"}},
	"DELETE /comments/:id/report": {access: members},

	"GET /hobbies/:id":                         {access: hobbyReaders},
	"PUT /hobbies/:id":                         {authorOnly, []string{"minutes", "5"}},
	"DELETE /hobbies/:id":                      {access: authorOnly},
	"GET /hobbies/:id/diary":                   {access: hobbyReaders},
	"GET /hobbies/:id/stats":                   {access: hobbyReaders},
	"GET /hobbies/:id/audience":                {access: authorOnly},
	"PUT /hobbies/:id/audience":                {authorOnly, []string{"audience", "private", "last", "2000-01-01"}},
	"GET /hobbies/:id/timer":                   {access: authorOnly},
	"PUT /hobbies/:id/timer":                   {access: authorOnly},
	"DELETE /hobbies/:id/timer":                {access: authorOnly},
	"GET /hobbies/:id/days/:day/additions":     {access: authorOnly},
	"POST /hobbies/:id/days/:day/additions":    {authorOnly, []string{"once", "key", "minutes", "5"}},
	"GET /hobbies/:id/edit":                    {access: authorOnly},
	"PUT /hobbies/:id/position":                {access: authorOnly},
	"PUT /hobbies/:id/archive":                 {access: authorOnly},
	"DELETE /hobbies/:id/archive":              {access: authorOnly},
	"POST /hobbies/:id/pauses":                 {authorOnly, []string{"first", "2026-03-20", "last", "2026-03-21"}},
	"DELETE /hobbies/:id/pauses/:day":          {access: authorOnly},
	"DELETE /hobbies/:id/pause":                {access: authorOnly},
	"GET /hobbies/:id/today":                   {access: authorOnly},
	"POST /hobbies/:id/activities":             {authorOnly, []string{"activity", "Chords"}},
	"DELETE /hobbies/:id/activities/:activity": {access: authorOnly},
	"GET /hobbies/:id/days":                    {access: authorOnly},
	"GET /hobbies/:id/days/:day":               {access: authorOnly},
	"PUT /hobbies/:id/days/:day":               {access: authorOnly},
	"POST /hobbies/:id/suggestions":            {access: authorOnly},
	"PUT /hobbies/:id/suggestions/:idea":       {access: authorOnly},
	"DELETE /hobbies/:id/suggestions/:idea":    {access: authorOnly},
	"DELETE /hobbies/:id/days/:day":            {access: authorOnly},
	"GET /hobbies/:id/summary":                 {access: authorOnly},
	"GET /settings/import/:id":                 {access: authorOnly},
	"POST /settings/import/:id":                {access: authorOnly},
	"POST /settings/import/:id/undo":           {access: authorOnly},
	"DELETE /settings/import/:id":              {access: authorOnly},
	"GET /hobbies/:id/reminder":                {access: authorOnly},
	"PUT /hobbies/:id/reminder":                {authorOnly, []string{"hour", "20"}},

	"GET /calendar/:secret":             {access: listing}, // the viewer's own
	"GET /settings/webhooks/:id":        {access: authorOnly},
	"PUT /settings/webhooks/:id":        {access: authorOnly},
	"DELETE /settings/webhooks/:id":     {access: authorOnly},
	"POST /settings/webhooks/:id/tests": {access: authorOnly},

	"GET /people/:username":           {access: acquainted},
	"GET /avatars/:name":              {access: acquainted},
	"GET /people/:username/followers": {access: acquainted},
	"GET /people/:username/following": {access: acquainted},
	"POST /people/:username/follow":   {access: acquainted},
	"PUT /people/:username/follow":    {access: acquainted},
	"DELETE /people/:username/follow": {access: acquainted},
	"GET /people/:username/report":    {access: others},
	"POST /people/:username/report":   {others, []string{"reason", "spam"}},
	"DELETE /people/:username/report": {access: members},
	"POST /people/:username/block":    {access: members},
	"PUT /people/:username/block":     {access: members},
	"DELETE /people/:username/block":  {access: members},

	"GET /people":                       {access: listing},
	"GET /mentioned":                    {access: listing},
	"GET /people/:username/code":        {access: acquainted},
	"DELETE /people/:username/follower": {access: acquainted},

	// The author is the organiser.
	"GET /clubs":                             {access: listing},
	"GET /clubs/:id":                         {access: clubMembers},
	"GET /clubs/:id/picture":                 {access: clubMembers},
	"GET /clubs/:id/feed":                    {access: clubMembers},
	"GET /clubs/:id/photos":                  {access: clubMembers},
	"GET /clubs/:id/members":                 {access: clubMembers},
	"POST /clubs/:id/members":                {access: clubMembers},
	"GET /clubs/:id/hobbies":                 {access: clubMembers},
	"POST /clubs/:id/hobbies":                {clubMembers, []string{"hobby", ":own-hobby"}},
	"PUT /clubs/:id/mute":                    {access: clubMembers},
	"DELETE /clubs/:id/mute":                 {access: clubMembers},
	"GET /clubs/:id/report":                  {access: clubMembers},
	"POST /clubs/:id/report":                 {clubMembers, []string{"reason", "spam"}},
	"GET /clubs/:id/challenges":              {access: clubMembers},
	"GET /challenges/:id":                    {access: clubMembers},
	"PUT /challenges/:id/part":               {access: clubMembers},
	"DELETE /challenges/:id/part":            {access: clubMembers},
	"GET /join/:token":                       {access: linkHolders},
	"GET /join/:token/picture":               {access: linkHolders},
	"POST /join/:token":                      {access: linkHolders},
	"PUT /join/:token":                       {access: linkHolders},
	"PUT /clubs/:id":                         {authorOnly, []string{"joining", "invitation"}},
	"DELETE /clubs/:id":                      {access: authorOnly},
	"GET /clubs/:id/edit":                    {access: authorOnly},
	"DELETE /clubs/:id/records/:record":      {access: authorOnly},
	"DELETE /clubs/:id/hobbies/:hobby":       {access: authorOnly},
	"DELETE /clubs/:id/members/:username":    {access: authorOnly},
	"PUT /clubs/:id/organisers/:username":    {access: authorOnly},
	"DELETE /clubs/:id/organisers/:username": {access: authorOnly},
	"GET /clubs/:id/requests":                {access: authorOnly},
	"PUT /clubs/:id/requests/:username":      {access: authorOnly},
	"DELETE /clubs/:id/requests/:username":   {access: authorOnly},
	"GET /clubs/:id/bans":                    {access: authorOnly},
	"POST /clubs/:id/bans":                   {authorOnly, []string{"username", ":third"}},
	"PUT /clubs/:id/bans/:username":          {access: authorOnly},
	"DELETE /clubs/:id/bans/:username":       {access: authorOnly},
	"GET /clubs/:id/invitation":              {access: authorOnly},
	"POST /clubs/:id/invitation":             {access: authorOnly},
	"GET /clubs/:id/challenges/new":          {access: authorOnly},
	"POST /clubs/:id/challenges":             {authorOnly, []string{"name", "More", "first", ":day", "last", ":day"}},
	"GET /challenges/:id/edit":               {access: authorOnly},
	"PUT /challenges/:id":                    {authorOnly, []string{"goal", "5"}},
	"DELETE /challenges/:id":                 {access: authorOnly},
	"POST /clubs":                            {}, "GET /clubs/new": {},

	"GET /signup": {}, "POST /signup": {}, "GET /login": {}, "POST /login": {}, "POST /logout": {},
	"GET /reset": {}, "POST /reset": {}, "GET /reset/:token": {}, "POST /reset/:token": {},
	"GET /today": {}, "POST /hobbies": {}, "GET /hobbies/new": {},
	"GET /settings": {}, "POST /settings": {}, "POST /settings/avatar": {}, "DELETE /settings/avatar": {},
	"GET /settings/account": {}, "DELETE /settings/account": {}, "DELETE /settings/devices/:id": {},
	"POST /settings/password": {}, "POST /settings/email": {}, "GET /settings/email/:token": {}, "POST /settings/confirmations": {},
	"DELETE /settings/password": {}, "GET /settings/proof": {}, "POST /settings/proof": {}, "DELETE /settings/logins/:id": {},
	"POST /settings/passkeys": {}, "PUT /settings/passkeys/:id": {}, "DELETE /settings/passkeys/:id": {},
	"POST /passkeys/challenges": {}, "POST /providers/:key": {}, "GET /providers/:key/callback": {},
	"GET /settings/push": {}, "POST /settings/push": {}, "PUT /settings/push": {}, "GET /settings/push/key": {}, "DELETE /settings/push/:id": {}, "POST /settings/push/:id/tests": {},
	"GET /manifest/:language": {},
	"GET /unsubscribe/:token": {}, "POST /unsubscribe/:token": {},
	"DELETE /settings/reports/:id": {}, "GET /settings/blocks": {}, "POST /settings/blocks": {}, "GET /settings/notifications": {}, "POST /settings/notifications": {},
	"GET /notifications/unread": {}, "DELETE /notifications/unread": {}, "GET /events": {},
	"GET /settings/export": {}, "GET /settings/import": {}, "POST /settings/import": {},
	"PUT /settings/coach-notes": {}, "DELETE /settings/coach-notes": {},
	"GET /settings/tokens": {}, "POST /settings/tokens": {}, "DELETE /settings/tokens/:id": {}, "GET /about": {},
	"GET /settings/calendar": {}, "PUT /settings/calendar": {}, "POST /settings/calendar": {}, "DELETE /settings/calendar": {},
	"GET /settings/webhooks": {}, "POST /settings/webhooks": {},
	"GET /searches": {}, "POST /searches": {}, "DELETE /searches": {},
}

// queries are the ways in which a route is asked for, where it has several.
var queries = map[string][]string{
	"/feed":              {"?sort=hot", "?sort=new", "?sort=following", "?sort=viewed"},
	"/records/:id/share": {"", "?format=svg"},
	"/records":           {"?id=:record"},
	"/search":            {"?q=:word", "?q=:word&scope=clubs"},
	"/mentioned":         {"?as=@:username"},
	"/hobbies/:id/days":  {"?day=:day"},
}
