// Package browser holds the tests that drive the site in Chromium.
package browser
