# Where scripts/install puts programs when there is no root.
export PATH := $(PATH):$(or $(XDG_DATA_HOME),$(HOME)/.local/share)/pastime-tools/bin

# Unlike `go tool`, `go run` heeds GOFLAGS, and so shares the packages that are already compiled.
TEMPL := go run github.com/a-h/templ/cmd/templ
TAILWIND := node_modules/.bin/tailwindcss --input static/src/app.css --output static/files/app.css --minify --silent
LINTER_VERSION := 2.12.2
LINTER := .tools/$(LINTER_VERSION)/bin/golangci-lint

.PHONY: run dev build test test-cluster test-firefox test-peers faults bench bench-memory dist lint generate try-llama

run: build ## Start the site
	@$(if $(and $(DATABASE_URL),$(REDIS_URL)),,scripts/install $(if $(DATABASE_URL),,postgres) $(if $(REDIS_URL),,redis))
	exec bin/site serve

dev: node_modules ## Serve at http://127.0.0.1:7331, rebuilding and reloading on each change
	@scripts/install servers
	$(TAILWIND) --watch=always & trap "kill $$! 2>/dev/null" EXIT INT TERM; \
	go tool templ generate -watch -watch-pattern '\.(go|templ|toml|sql)$$|static/files/' -ignore-pattern 'node_modules|_test\.go$$' \
		-proxy http://$(or $(PASTIME_ADDR),127.0.0.1:8080) -open-browser=false -cmd 'go run ./cmd/site'

build: ## Build bin/site
	go build -tags nodynamic -o bin/site ./cmd/site

test: node_modules ## Run every test, on real servers and in a real browser
	@scripts/install servers browser
	scripts/quickly go test -vet=off -timeout 20m ./web/browser ./... # The slowest goes first.

test-cluster: node_modules ## Run the same tests against a Redis Cluster
	@scripts/install servers browser
	PASTIME_TEST_REDIS=cluster scripts/quickly go test -vet=off -timeout 20m ./...

test-firefox: node_modules ## Take the main flows through Firefox, which you install
	@scripts/install servers
	go test -vet=off -tags firefox ./web/firefox

test-peers: build ## Run bin/site with a real Caddy, nginx, ACME server and ntfy
	@scripts/install servers caddy nginx pebble ntfy
	go test -vet=off -count=1 -parallel 8 -tags peers ./deploy

faults: build ## Break real servers under traffic, and check that nothing is lost: make faults [FLAGS=-short]
	@scripts/install servers
	go run ./bench/faults -site bin/site $(FLAGS)

bench: build ## Measure the site against a bare server: make bench [FLAGS=-help]
	@scripts/install servers
	go run ./bench/speed -site bin/site $(FLAGS)

bench-memory: build ## Measure one account's heaviest photos, exports and imports under a cap on memory
	@scripts/install servers
	go run ./bench/speed -site bin/site -heavy $(FLAGS)

dist: ## Build static binaries and .deb packages in dist/: make dist [TARGETS=linux/amd64]
	scripts/dist $(TARGETS)

lint: $(LINTER) node_modules ## Run go vet, golangci-lint, ESLint and tsc
	go vet -tags firefox,nodynamic,peers ./...
	$(LINTER) run
	node_modules/.bin/eslint static/files scripts web
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project tsconfig.worker.json

generate: node_modules ## Rebuild the templ code, the CSS and the copies of pinned scripts
	$(TEMPL) fmt -log-level warn views
	$(TEMPL) generate -log-level warn
	$(TAILWIND)
	cp node_modules/htmx.org/dist/htmx.min.js static/files/

try-llama: ## Take the coach through a real llama-server: make try-llama MODEL=file.gguf
	scripts/try-llama $(MODEL)

node_modules: package-lock.json
	@scripts/install node
	npm ci --no-audit --no-fund
	@touch node_modules

# conda-forge's build saves minutes of compiling.
$(LINTER):
	command -v micromamba >/dev/null && micromamba create -qy -p $(CURDIR)/.tools/$(LINTER_VERSION) -c conda-forge --no-deps golangci-lint=$(LINTER_VERSION) || \
		GOBIN=$(CURDIR)/$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINTER_VERSION)
