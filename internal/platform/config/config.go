// Package config lists the site's settings. Each is a flag and an environment variable.
package config

import (
	"cmp"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"pastime/internal/platform/day"
)

// DefaultBackupKeep is what PASTIME_BACKUP_KEEP is unless it is set.
const DefaultBackupKeep = 7

const defaultAddr = "127.0.0.1:8080"

// Config is the settings, as kong reads them.
type Config struct {
	DatabaseURL    string         `env:"DATABASE_URL" help:"PostgreSQL's address. Unset: a private server in the data folder."`
	RedisURL       string         `env:"REDIS_URL" help:"Redis's address. Unset: a private server in the data folder."`
	RedisCacheURL  string         `env:"REDIS_CACHE_URL" help:"A second Redis, for what may be evicted. Unset: the first."`
	Addr           string         `env:"PASTIME_ADDR" help:"Where to listen. Unset: 127.0.0.1:8080, or with PASTIME_ACME the public address's port on every interface."`
	URL            string         `env:"PASTIME_URL" help:"The public address; https makes cookies Secure. Unset: http:// and where it listens."`
	DataDir        string         `env:"PASTIME_DATA_DIR" help:"The data folder. Unset: the platform's place for application data."`
	Timezone       string         `env:"PASTIME_TIMEZONE" default:"UTC" help:"The zone of the site's own midnight."`
	RateLimits     string         `env:"PASTIME_RATE_LIMITS" default:"on" enum:"on,off" help:"on, or off for load tests."`
	TrustedProxies []netip.Prefix `env:"PASTIME_TRUSTED_PROXIES" default:"127.0.0.0/8,::1/128" help:"Networks whose X-Forwarded-For is believed."`
	Signup         string         `env:"PASTIME_SIGNUP" default:"open" enum:"open,invite,closed" help:"Who may sign up: open, invite or closed."`
	Readers        string         `env:"PASTIME_READERS" help:"Who may read: everyone or members. Unset: everyone while sign-up is open, and otherwise members."`
	MetricsAddr    string         `env:"PASTIME_METRICS_ADDR" help:"A private address for Prometheus metrics. Unset: none are served."`

	ACME     string `name:"acme" env:"PASTIME_ACME" default:"off" help:"on gets a certificate from Let's Encrypt, and a directory's URL from another authority. Either accepts its terms."`
	HTTPAddr string `name:"http-addr" env:"PASTIME_HTTP_ADDR" help:"With PASTIME_ACME, where plain HTTP is redirected from. Unset: port 80, on the interface where the site listens."`

	OIDC          []string       `name:"oidc" env:"PASTIME_OIDC" placeholder:"KEY=https://ID:SECRET@ISSUER" help:"OpenID Connect providers to sign in with, separated by commas."`
	OutboundAllow []netip.Prefix `env:"PASTIME_OUTBOUND_ALLOW" help:"Networks that pushes and webhooks may reach although they are not public, over plain HTTP too."`

	BackupDir    string `env:"PASTIME_BACKUP_DIR" help:"Where the site keeps its own backups. Unset: backups in the data folder."`
	BackupKeep   int    `env:"PASTIME_BACKUP_KEEP" default:"7" help:"How many nightly backups to keep; 0 makes none."`
	StorageQuota Size   `env:"PASTIME_STORAGE_QUOTA" default:"2GB" help:"What one account may store; 0 is no limit."`
	PhotoMemory  Size   `env:"PASTIME_PHOTO_MEMORY" default:"512MB" help:"Memory for decoding photos, all together."`

	SMTPURL  string `name:"smtp-url" env:"PASTIME_SMTP_URL" help:"smtp://user:password@host:587, for resets and reminders. Unset: no mail."`
	MailFrom string `env:"PASTIME_MAIL_FROM" help:"The address that mail comes from."`

	S3URL       string `name:"s3-url" env:"PASTIME_S3_URL" help:"https://host/bucket, for photos. Unset: the data folder."`
	S3AccessKey string `name:"s3-access-key" env:"PASTIME_S3_ACCESS_KEY" help:"The bucket's access key."`
	S3SecretKey string `name:"s3-secret-key" env:"PASTIME_S3_SECRET_KEY" help:"The bucket's secret key."`

	AIURL             string        `name:"ai-url" env:"PASTIME_AI_URL" help:"An OpenAI-compatible base, ending in /v1. Unset: built-in ideas."`
	AIModel           string        `name:"ai-model" env:"PASTIME_AI_MODEL" help:"The model's name."`
	AIKey             string        `name:"ai-key" env:"PASTIME_AI_KEY" help:"The model's key, if it needs one."`
	AITimeout         time.Duration `name:"ai-timeout" env:"PASTIME_AI_TIMEOUT" default:"3m" help:"The longest that one call to the model takes."`
	AIConcurrency     int           `name:"ai-concurrency" env:"PASTIME_AI_CONCURRENCY" default:"1" help:"Model calls at once, for all instances together."`
	AIMaxTokens       int           `name:"ai-max-tokens" env:"PASTIME_AI_MAX_TOKENS" default:"16384" help:"Tokens for one call's thinking and answer together."`
	AIReasoningEffort string        `name:"ai-reasoning-effort" env:"PASTIME_AI_REASONING_EFFORT" help:"How hard the model thinks, such as none, low or high. Unset: low for OpenAI's reasoning models, and otherwise the model's own."`
	AIQuota           int           `name:"ai-quota" env:"PASTIME_AI_QUOTA" default:"3" help:"Requests for ideas, for each hobby and day."`
	AIAccountCeiling  int           `name:"ai-account-ceiling" env:"PASTIME_AI_ACCOUNT_CEILING" default:"30" help:"Model calls a day for one account."`
	AISiteCeiling     int           `name:"ai-site-ceiling" env:"PASTIME_AI_SITE_CEILING" default:"1000" help:"Model calls a day for the site."`

	Zone        *time.Location `kong:"-"` // Timezone, loaded
	Providers   []Provider     `kong:"-"` // OIDC, read
	Certificate *Certificate   `kong:"-"` // ACME, read; nil unless the site ends TLS itself
}

// Complete checks the settings and fills in those that follow from others.
func (c *Config) Complete() (err error) {
	if c.Zone, err = day.Zone(c.Timezone); err != nil {
		return fmt.Errorf("PASTIME_TIMEZONE: %w", err)
	}
	host := cmp.Or(c.Addr, defaultAddr)
	if strings.HasPrefix(host, ":") { // Every interface, which a link cannot name.
		host = "localhost" + host
	}
	c.URL = strings.TrimSuffix(cmp.Or(c.URL, "http://"+host), "/")
	public, err := url.Parse(c.URL)
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || c.URL != public.Scheme+"://"+public.Host {
		return fmt.Errorf("PASTIME_URL: %q is not an address such as https://pastime.example, with no path", c.URL)
	}
	if c.BackupKeep < 0 {
		return fmt.Errorf("PASTIME_BACKUP_KEEP: %d is not a number of nights", c.BackupKeep)
	}
	return cmp.Or(c.completeReaders(), c.completeFolders(), c.completeListening(public), c.completeProviders(), c.checkPhotoMemory())
}

func (c *Config) completeReaders() error {
	switch {
	case c.Readers == "" && c.Signup == "open":
		c.Readers = "everyone"
	case c.Readers == "":
		c.Readers = "members"
	case c.Readers != "everyone" && c.Readers != "members":
		return fmt.Errorf("PASTIME_READERS: %q is neither everyone nor members", c.Readers)
	}
	return nil
}

func (c *Config) completeFolders() (err error) {
	if c.DataDir == "" {
		c.DataDir, err = defaultDataDir()
	}
	c.BackupDir = cmp.Or(c.BackupDir, filepath.Join(c.DataDir, "backups"))
	return err
}

// MembersOnly reports whether reading the site takes an account.
func (c *Config) MembersOnly() bool { return c.Readers == "members" }

// Secure reports whether the site is reached over HTTPS.
func (c *Config) Secure() bool { return strings.HasPrefix(c.URL, "https://") }

// Calendar returns the site's own days, which statistics and nightly jobs follow.
func (c *Config) Calendar() day.Calendar { return day.Calendar{Zone: c.Zone} }

func defaultDataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Join(dir, "pastime"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("set PASTIME_DATA_DIR: %w", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "pastime"), nil
	}
	return filepath.Join(home, ".local", "share", "pastime"), nil
}
