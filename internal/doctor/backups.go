package doctor

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"pastime/internal/backup"
	"pastime/internal/platform/disk"
	"pastime/internal/platform/postgres"
)

// A night that was missed is made up when the site starts, so it takes more than one to be overdue.
const backupOverdue = 48 * time.Hour

// Backups says which backup is the latest, whether the last try failed, and how much room is left. It only reads.
func (s *Service) Backups(ctx context.Context) Check {
	return Check{"doctor.backups", append(s.latestBackup(ctx), s.room()...)}
}

func (s *Service) latestBackup(ctx context.Context) (findings []Finding) {
	if s.Folder.Keep == 0 {
		return []Finding{{Level: Warning, Message: "doctor.backups_off"}}
	}
	type history struct {
		Oldest  *time.Time // account
		Failure string     // of the latest run
	}
	h, err := postgres.Row[history](ctx, s.DB, `
		SELECT (SELECT created_at FROM accounts ORDER BY id LIMIT 1),
			coalesce((SELECT error FROM job_runs WHERE name = 'backup' ORDER BY started_at DESC, id DESC LIMIT 1), '')`)
	if err != nil {
		return failure(err)
	}
	if h.Failure != "" {
		findings = append(findings, Finding{Level: Failure, Message: "doctor.backup_failed", Value: h.Failure})
	}
	list, err := s.Folder.List(ctx)
	if err != nil {
		return append(findings, failure(err)...)
	}
	whole := slices.DeleteFunc(list, func(saved backup.Saved) bool { return saved.Missing > 0 })
	switch {
	case len(whole) > 0:
		return append(findings, s.describeLatest(whole)...)
	case h.Oldest != nil && s.Now().Sub(*h.Oldest) > backupOverdue || h.Failure != "":
		return append(findings, Finding{Level: Warning, Message: "doctor.backup_none", Name: s.Folder.Dir})
	}
	return []Finding{{Level: OK, Message: "doctor.backup_tonight", Name: s.Folder.Dir}}
}

func (s *Service) describeLatest(whole []backup.Saved) []Finding {
	latest := whole[0]
	findings := []Finding{{
		Level: OK, Message: "doctor.backup_latest", Name: filepath.Join(s.Folder.Dir, latest.Name),
		Value: latest.Created.In(s.Settings.Zone).Format("2006-01-02 15:04 MST"), N: len(whole),
	}}
	if age := s.Now().Sub(latest.Created); age > backupOverdue {
		findings = append(findings, Finding{Level: Warning, Message: "doctor.backup_old", N: int(age.Hours() / 24)})
	}
	return findings
}

// room measures the disks of the data folder and the backups, once if they look like one.
func (s *Service) room() (findings []Finding) {
	var seen disk.Space
	for _, dir := range []string{s.Settings.DataDir, s.Folder.Dir} {
		space, err := disk.SpaceAt(dir)
		if err != nil {
			return append(findings, failure(err)...)
		} else if space.Total != seen.Total {
			findings = append(findings, judgeRoom(dir, space))
		}
		seen = space
	}
	return findings
}

func judgeRoom(dir string, space disk.Space) Finding {
	f := Finding{Level: OK, Message: "doctor.room_ok", Name: dir, Value: humanize.Bytes(uint64(space.Free))}
	switch reserve := space.Free - space.Spare(); {
	case space.Spare() <= 0:
		f.Level, f.Message = Failure, "doctor.room_none"
	case space.Spare() < reserve:
		f.Level, f.Message = Warning, "doctor.room_low"
	}
	return f
}
