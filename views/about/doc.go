// Package about draws the page on which a site says what it is.
package about
