// Package settings serves a person's settings, their account's security, and imports and exports.
package settings

import (
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/auth"
	"pastime/internal/settings"
	"pastime/internal/storage"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Accounts *account.Service
	Settings *settings.Service
	Auth     *auth.Service
	Quota    *storage.Quota
	Archive  *archive.Service
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/settings", Get: h.settings, Post: h.saveSettings, Upload: avatarUpload, Timeout: request.UploadTimeout},
		{Path: "/settings/avatar", Post: h.setAvatar, Delete: h.removeAvatar, Upload: avatarUpload, Timeout: request.UploadTimeout},
		{Path: "/settings/account", Access: request.Anyone, Get: h.security, Delete: h.deleteAccount},
		{Path: "/settings/password", Post: h.changePassword, Delete: h.removePassword},
		{Path: "/settings/proof", Get: h.proofForm, Post: h.prove},
		{Path: "/settings/passkeys", Post: h.addPasskey},
		{Path: "/settings/passkeys/:id", Put: h.renamePasskey, Delete: h.removePasskey},
		{Path: "/settings/logins/:id", Delete: h.removeLogin},
		{Path: "/settings/email", Post: h.changeEmail},
		{Path: "/settings/email/:token", Get: h.confirmEmail},
		{Path: "/settings/confirmations", Post: h.resendConfirmation},
		{Path: "/settings/devices/:id", Delete: h.signOutDevice},
		{Path: "/settings/export", Get: h.export, Timeout: archiveTimeout},
		{Path: "/settings/import", Get: h.importForm, Post: h.receiveImport, Upload: archiveUpload, Timeout: archiveTimeout},
		{Path: "/settings/import/:id", Get: h.showImport, Post: h.confirmImport, Delete: h.discardImport, Timeout: previewTimeout},
		{Path: "/settings/import/:id/undo", Post: h.undoImport, Timeout: undoTimeout},
	}
}
