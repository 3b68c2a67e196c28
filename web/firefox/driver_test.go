//go:build firefox

package firefox

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

// A wait gives up after this long. It ends a stuck test; it is no measure of speed.
const timeout = time.Minute

type object = map[string]any

// firefox is a browser with a new profile, driven by its own protocol, Marionette.
type firefox struct {
	t       *testing.T
	site    *webtest.Site
	conn    net.Conn
	replies *bufio.Reader
}

func start(t *testing.T, site *webtest.Site, pushService string) *firefox {
	t.Helper()
	profile := t.TempDir()
	var settings strings.Builder
	for name, value := range (object{
		"marionette.port": 0, "network.dns.disabled": true, "network.manage-offline-status": false,
		"dom.push.serverURL": pushService, "dom.push.connection.enabled": true, "dom.push.testing.allowInsecureServerURL": true,
		"notification.prompt.testing": true, "notification.prompt.testing.allow": true, "permissions.default.desktop-notification": 1,
		"alerts.useSystemBackend": false, "security.webauth.webauthn_enable_softtoken": true, "security.webauth.webauthn_enable_usbtoken": false,
	}) {
		fmt.Fprintf(&settings, "user_pref(%q, %#v);\n", name, value)
	}
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings.String()), 0o600))

	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	process := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env, process.SysProcAttr = append(os.Environ(), "HOME="+profile), &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, process.Start(), "install Firefox first")
	t.Cleanup(func() {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
		_ = process.Wait()
	})

	f := &firefox{t: t, site: site}
	require.Eventually(t, func() bool {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err == nil
	}, timeout, webtest.Tick)
	f.replies = bufio.NewReader(f.conn)
	f.read() // its greeting
	f.do("WebDriver:NewSession", object{})
	return f
}

// read returns the next message, which comes after its length and a colon.
func (f *firefox) read() []byte {
	f.t.Helper()
	require.NoError(f.t, f.conn.SetDeadline(time.Now().Add(timeout)))
	var size int
	_, err := fmt.Fscanf(f.replies, "%d:", &size)
	require.NoError(f.t, err)
	message := make([]byte, size)
	_, err = io.ReadFull(f.replies, message)
	require.NoError(f.t, err)
	return message
}

func (f *firefox) try(command string, params object) (value, failure any) {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, command, params})
	require.NoError(f.t, err)
	_, err = fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	require.NoError(f.t, err)
	var reply [4]any
	require.NoError(f.t, json.Unmarshal(f.read(), &reply))
	result, _ := reply[3].(object)
	return result["value"], reply[2]
}

func (f *firefox) do(command string, params object) any {
	f.t.Helper()
	value, failure := f.try(command, params)
	require.Nil(f.t, failure, command)
	return value
}

func (f *firefox) visit(path string) {
	f.t.Helper()
	f.do("WebDriver:Navigate", object{"url": f.site.URL + path})
}

// until waits for an expression, or its promise, to be true. It outlasts a change of page.
func (f *firefox) until(condition string) {
	f.t.Helper()
	for deadline := time.After(timeout); ; {
		if holds, _ := f.try("WebDriver:ExecuteScript", object{"script": `return document.readyState === "complete" && (` + condition + `)`}); holds == true {
			return
		}
		select {
		case <-deadline:
			f.t.Fatal(condition, f.do("WebDriver:ExecuteScript", object{"script": `return location.href + document.body.innerText`}))
		case <-time.After(webtest.Tick):
		}
	}
}

func (f *firefox) reads(selector, text string) {
	f.t.Helper()
	f.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.innerText.includes(%q))`, selector, text))
}

func (f *firefox) find(selector string) any {
	f.t.Helper()
	f.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.scrollIntoView({ block: "center" }) || true)`, selector))
	const elementID = "element-6066-11e4-a52e-4f735466cecf" // as WebDriver names it
	return f.do("WebDriver:FindElement", object{"using": "css selector", "value": selector}).(object)[elementID]
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	f.do("WebDriver:ElementClick", object{"id": f.find(selector)})
}

func (f *firefox) write(selector, text string) {
	f.t.Helper()
	f.do("WebDriver:ElementSendKeys", object{"id": f.find(selector), "text": text})
}
