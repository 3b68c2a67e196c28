// Package share draws the pictures that people save or pass on, and those in the preview of a link.
package share
