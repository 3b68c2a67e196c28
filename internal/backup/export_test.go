package backup

import "pastime/internal/platform/disk"

// MeasureWith replaces the measuring of the disk.
func (s *Service) MeasureWith(space func(path string) (disk.Space, error)) { s.space = space }
