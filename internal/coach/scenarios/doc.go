// Package scenarios holds the tests of the coach within a whole site.
package scenarios
