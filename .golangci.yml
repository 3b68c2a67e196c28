version: "2"

run:
  build-tags: [firefox, nodynamic, peers]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nolintlint, revive, thelper, unconvert, usetesting]
  disable: [govet] # `make lint` runs go vet itself
  exclusions:
    presets: [std-error-handling]
    # Imports in a .templ file show only in the code that is generated from it, so that is checked by depguard alone.
    generated: disable
    rules:
      - { path: '_templ\.go$', linters: [bodyclose, copyloopvar, errcheck, errorlint, gocritic, ineffassign, intrange, misspell, nolintlint, revive, staticcheck, thelper, unconvert, unused, usetesting] }
  settings:
    misspell:
      locale: UK
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    # Each feature imports only from the rows below it; docs/contributor/architecture.md draws them.
    # Tests may build the whole site.
    depguard:
      rules:
        features-know-no-web:
          files: ["**/internal/**", "!$test"]
          deny:
            - { pkg: pastime/web, desc: features know nothing of HTTP }
            - { pkg: pastime/views, desc: features return plain data }
            - { pkg: pastime/cmd, desc: only cmd/site wires things together }
            - { pkg: github.com/labstack/echo, desc: features know nothing of HTTP }
            - { pkg: github.com/a-h/templ, desc: features return plain data }
        web-holds-no-storage:
          files: ["**/web/**", "**/views/**", "!$test"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in a feature's store }
            - { pkg: pastime/internal/platform/postgres, desc: SQL belongs in a feature's store }
            - { pkg: pastime/internal/platform/mirror, desc: only features know what they cache }
            - { pkg: pastime/internal/platform/event, desc: a write publishes its own events }
            - { pkg: github.com/redis/go-redis, desc: Redis commands belong in a feature }
        views-know-no-web:
          files: ["**/views/**"]
          deny:
            - { pkg: pastime/web, desc: a view gets plain data }
            - { pkg: github.com/labstack/echo, desc: a view gets plain data }
        web-admin:
          files: ["**/web/admin/**", "!$test"]
          list-mode: lax
          deny: &other-areas [{ pkg: pastime/web, desc: areas share only web/request }, { pkg: pastime/views, desc: an area draws only its own views and views/ui }]
          allow: [pastime/web/request, pastime/views/ui, pastime/views/admin]
        web-about:
          files: ["**/web/about/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/about]
        web-api:
          files: ["**/web/api/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request]
        web-clubs:
          files: ["**/web/clubs/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/clubs]
        web-connections:
          files: ["**/web/connections/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/connections]
        web-discover:
          files: ["**/web/discover/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/discover]
        web-hobbies:
          files: ["**/web/hobbies/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/hobbies]
        web-notifications:
          files: ["**/web/notifications/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/notifications]
        web-offline:
          files: ["**/web/offline/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/offline]
        web-people:
          files: ["**/web/people/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/people]
        web-records:
          files: ["**/web/records/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/records]
        web-review:
          files: ["**/web/review/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/review]
        web-settings:
          files: ["**/web/settings/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/settings]
        web-share:
          files: ["**/web/share/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/share]
        web-signin:
          files: ["**/web/signin/**", "!$test"]
          list-mode: lax
          deny: *other-areas
          allow: [pastime/web/request, pastime/views/ui, pastime/views/signin]
        web-server-knows-no-area:
          files: ["**/web/*.go", "**/web/request/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: pastime/web, desc: cmd/site hands the server its routes }, { pkg: pastime/views, desc: only areas draw their pages }]
          allow: [pastime/web/request, pastime/views/ui, pastime/views/messages]
        views-share-only-ui:
          files: ["**/views/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: pastime/views, desc: what two areas draw belongs in views/ui }]
          allow: [pastime/views/ui, pastime/views/messages]
        row-0:
          files: ["**/internal/platform/**", "!$test"]
          list-mode: lax
          deny: &higher-rows [{ pkg: pastime/internal, desc: it is not in a lower row }]
          allow: [pastime/internal/platform]
        row-1:
          files: ["**/internal/account/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform]
        row-2:
          files: ["**/internal/notification/**", "**/internal/rank/**", "**/internal/storage/**", "**/internal/token/**", "**/internal/about/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account]
        row-3:
          files: ["**/internal/hobby/**", "**/internal/relation/**", "**/internal/photo/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account, pastime/internal/notification, pastime/internal/rank, pastime/internal/storage]
        row-4:
          files: ["**/internal/record/**", "**/internal/frame/**", "**/internal/calendar/**", "**/internal/webhook/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account, pastime/internal/notification, pastime/internal/rank, pastime/internal/storage, pastime/internal/hobby, pastime/internal/relation, pastime/internal/photo]
        row-5:
          files: ["**/internal/reaction/**", "**/internal/comment/**", "**/internal/coach/**", "**/internal/viewcount/**", "**/internal/progress/**", "**/internal/keyword/**", "**/internal/backup/**", "**/internal/settings/**", "**/internal/push/**", "**/internal/club/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account, pastime/internal/notification, pastime/internal/rank, pastime/internal/storage, pastime/internal/hobby, pastime/internal/relation, pastime/internal/photo, pastime/internal/record, pastime/internal/frame]
        row-6:
          files: ["**/internal/card/**", "**/internal/stats/**", "**/internal/challenge/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account, pastime/internal/notification, pastime/internal/rank, pastime/internal/storage, pastime/internal/hobby, pastime/internal/relation, pastime/internal/photo, pastime/internal/record, pastime/internal/frame, pastime/internal/reaction, pastime/internal/comment, pastime/internal/coach, pastime/internal/viewcount, pastime/internal/progress, pastime/internal/keyword, pastime/internal/backup, pastime/internal/settings, pastime/internal/push, pastime/internal/club]
        row-7:
          files: ["**/internal/feed/**", "**/internal/search/**", "**/internal/bookmark/**", "**/internal/review/**", "**/internal/archive/**", "**/internal/moderation/**", "**/internal/erase/**", "**/internal/demo/**", "**/internal/reminder/**", "**/internal/doctor/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account, pastime/internal/notification, pastime/internal/rank, pastime/internal/storage, pastime/internal/hobby, pastime/internal/relation, pastime/internal/photo, pastime/internal/record, pastime/internal/frame, pastime/internal/reaction, pastime/internal/comment, pastime/internal/coach, pastime/internal/viewcount, pastime/internal/progress, pastime/internal/keyword, pastime/internal/backup, pastime/internal/settings, pastime/internal/push, pastime/internal/club, pastime/internal/card, pastime/internal/stats, pastime/internal/challenge, pastime/internal/archive/]
        row-8:
          files: ["**/internal/admin/**", "**/internal/auth/**", "!$test"]
          list-mode: lax
          deny: *higher-rows
          allow: [pastime/internal/platform, pastime/internal/account, pastime/internal/notification, pastime/internal/rank, pastime/internal/storage, pastime/internal/hobby, pastime/internal/relation, pastime/internal/photo, pastime/internal/record, pastime/internal/frame, pastime/internal/reaction, pastime/internal/comment, pastime/internal/coach, pastime/internal/viewcount, pastime/internal/progress, pastime/internal/keyword, pastime/internal/backup, pastime/internal/settings, pastime/internal/push, pastime/internal/club, pastime/internal/card, pastime/internal/stats, pastime/internal/challenge, pastime/internal/feed, pastime/internal/search, pastime/internal/bookmark, pastime/internal/review, pastime/internal/archive, pastime/internal/moderation, pastime/internal/erase, pastime/internal/demo, pastime/internal/reminder, pastime/internal/doctor, pastime/internal/about]

formatters:
  enable: [gofmt]
