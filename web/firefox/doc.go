// Package firefox holds the tests that take the main flows through Firefox. `make test-firefox` runs them.
package firefox
