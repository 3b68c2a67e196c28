package app

// wireAdmin builds the pages from which the site is run.
func (a *App) wireAdmin() {}
