package https

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
)

const maxAnswer = 1 << 20

// problemLog is a transport that logs what the authority objects to. autocert drops the reason why a challenge
// failed, and every error of a renewal, and those are what an operator needs.
type problemLog struct {
	log    *slog.Logger
	logged sync.Map // by type of challenge, the address of the last that failed: autocert reads each twice
}

// answer is the part of an ACME problem or authorisation that says what is wrong.
type answer struct {
	Type, Detail string
	Challenges   []struct {
		Type, URL string
		Error     *struct{ Detail string }
	}
}

func (p *problemLog) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		p.log.Warn("the certificate authority cannot be reached", "authority", request.URL.Host, "error", err)
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil {
		return nil, err
	}
	var said answer
	if json.Unmarshal(body, &said) == nil {
		p.report(said)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

func (p *problemLog) report(said answer) {
	if said.Detail != "" && !strings.HasSuffix(said.Type, ":badNonce") { // A stale nonce is routine, and is sent again.
		p.log.Warn("the certificate authority refused a request", "reason", said.Detail)
	}
	for _, challenge := range said.Challenges {
		if challenge.Error == nil {
			continue
		}
		if last, _ := p.logged.Swap(challenge.Type, challenge.URL); last != challenge.URL {
			p.log.Warn("the certificate authority could not check this site", "challenge", challenge.Type, "reason", challenge.Error.Detail)
		}
	}
}
