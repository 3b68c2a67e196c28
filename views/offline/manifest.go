// Package offline draws the page that opens without signal, and the app's manifest.
package offline

import (
	"pastime/static"
	"pastime/views/messages"
	"pastime/views/ui"
)

// Manifest describes the installed app.
type Manifest struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"`
	ShortName   string     `json:"short_name"`
	Description string     `json:"description"`
	Language    string     `json:"lang"`
	Start       string     `json:"start_url"`
	Scope       string     `json:"scope"`
	Display     string     `json:"display"`
	Background  string     `json:"background_color"`
	Theme       string     `json:"theme_color"`
	Icons       []icon     `json:"icons"`
	Shortcuts   []shortcut `json:"shortcuts"`
}

type icon struct {
	Source  string `json:"src"`
	Sizes   string `json:"sizes"`
	Type    string `json:"type"`
	Purpose string `json:"purpose"`
}

type shortcut struct {
	Name  string `json:"name"`
	Path  string `json:"url"`
	Icons []icon `json:"icons"`
}

func png(name, side, purpose string) icon {
	return icon{static.Path(name), side + "x" + side, "image/png", purpose}
}

// ManifestIn returns the manifest in one of the site's languages.
func ManifestIn(language, siteName string) Manifest {
	const paper = "#fbf7f0"
	words := messages.In(language)
	return Manifest{
		ID: "/", Name: siteName, ShortName: siteName, Description: words.T("site.description"), Language: language,
		Start: "/", Scope: "/", Display: "standalone", Background: paper, Theme: paper,
		Icons: []icon{
			png("icon-192.png", "192", "any"), png("icon-512.png", "512", "any"), png("icon-512.png", "512", "maskable"), png("badge.png", "96", "monochrome"),
		},
		Shortcuts: []shortcut{
			{words.T("nav.today"), "/", []icon{png("shortcut-home.png", "96", "any")}},
			{words.T("nav.feed"), "/feed", []icon{png("shortcut-fire.png", "96", "any")}},
			{words.T("nav.notifications"), ui.NotificationsPath, []icon{png("shortcut-bell.png", "96", "any")}},
			{words.T("hobby.new"), "/hobbies/new", []icon{png("shortcut-plus.png", "96", "any")}},
		},
	}
}
