package api_test

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/token"
	"pastime/web/webtest"
)

func secretOf(program *webtest.Client) string {
	return strings.TrimPrefix(program.Header.Get("Authorization"), "Bearer ")
}

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", command, output)
	return string(output)
}

func TestAClientGeneratedFromTheDocumentDrivesEveryOperation(t *testing.T) {
	t.Parallel()
	s, dir := newScene(t), t.TempDir()
	modules, err := filepath.Abs("../../node_modules")
	require.NoError(t, err)
	require.NoError(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	club := s.mina.Post("/clubs", "name", "Sketchers").Location()
	input, err := json.Marshal(map[string]any{
		"site": s.URL, "tokens": []string{secretOf(s.program), secretOf(s.Program(s.Person("jun"), token.Write))},
		"picture":    "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(picturetest.JPEG(t, 9, 9)),
		"invitation": path.Base(s.mina.Get(club).Mark("data-invitation")),
		"challenge":  s.mina.Post(club+"/challenges", "name", "March", "first", "2026-03-11", "last", "2026-03-31", "prompts", "A cup\nA hand").ID(),
	})
	require.NoError(t, err)

	run(t, dir, nil, "node_modules/.bin/openapi-typescript", s.URL+"/api/v1/openapi.json", "--output", "api.d.ts")
	run(t, dir, nil, "node_modules/.bin/tsc", "--noEmit", "--allowJs", "--checkJs", "--strict", "--skipLibCheck",
		"--module", "preserve", "--target", "es2022", "--lib", "es2022,dom", "client.mjs")
	result := gjson.Parse(run(t, dir, nil, "node", "--input-type=module", "--eval",
		`import drive from "./client.mjs"; console.log(JSON.stringify(await drive(`+string(input)+`)))`))

	assert.JSONEq(t, `{
		"me": "mina", "badge": "1/2", "timing": true, "record": ["Along the river", 5.3, 31], "hobbies": ["Guitar", "달리기"],
		"weekdays": ["wed", "sat"], "diary": ["2026-03-11"], "total": 5.3, "photo": "image/jpeg", "feed": ["mina"],
		"cheer": "fire", "cheers": ["jun fire"], "comments": ["jun: So fast!", "mina: Thanks"], "clubs": ["Runners", "Sketchers"],
		"members": ["mina", "jun"], "shared": ["Along the river"], "challenges": ["March"], "prompt": "A cup", "refused": "minutes", "member": false
	}`, result.Get("seen").Raw)
	var described []any
	for address, methods := range s.Visitor().Get("/api/v1/openapi.json").At("paths").Map() {
		for method := range methods.Map() {
			described = append(described, strings.ToUpper(method)+" "+address)
		}
	}
	assert.ElementsMatch(t, described, result.Get("used").Value())
	assert.EqualValues(t, 1, s.Env.Count(t, `SELECT count(*) FROM hobbies`))
}

func TestTheRecipesInTheDocsWork(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	docs, err := os.ReadFile("../../docs/user/api.md")
	require.NoError(t, err)
	recipes := regexp.MustCompile("(?s)```sh\n(curl .*?)```").FindAllStringSubmatch(string(docs), -1)
	require.Len(t, recipes, 3)
	var answers [3]gjson.Result

	for i, recipe := range recipes {
		for range 2 {
			answers[i] = gjson.Parse(run(t, ".", []string{"SITE=" + s.URL, "TOKEN=" + secretOf(s.program), "HOBBY=1", "KEY=one"}, "sh", "-euc", recipe[1]))
		}
	}

	assert.Equal(t, "2026-03-11", answers[0].Get("date").Str)
	assert.JSONEq(t, `[1, 1, "Guitar"]`, answers[1].Get("[done,total,hobbies.0.name]").Raw)
	assert.EqualValues(t, 15, answers[2].Get("minutes").Int())
	assert.Equal(t, "15", s.mina.Get("/records/1").Mark("data-minutes"))
}
