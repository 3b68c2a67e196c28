package local

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
)

// Redis 7 keeps a folder of a snapshot, the commands since, and a manifest that lists them. Redis 6 keeps one file.
const (
	aofFolder = redisHome + "/appendonlydir"
	aofFile   = redisHome + "/appendonly.aof"
)

// damagedData matches what Redis and Valkey log when they give up on what their files hold.
// It must not match a full disk or a missing permission, which cost no data once they are put right.
var damagedData = regexp.MustCompile(`(Bad file format|Unexpected end of file|Unknown command .*) reading the append only file` +
	`|Error reading the RDB|Internal error in RDB reading|RDB ERROR DETECTED|FATAL AOF MANIFEST FILE ERROR` +
	`|the truncated file is not the last file|appendonly\.aof.*No such file`)

// startRedis gets past what a power cut can do to Redis's files. They hold sign-ins but no record,
// so losing some or all of them is better than a site that stays down.
func startRedis(ctx context.Context, l *launcher, command []string) (*process, error) {
	if err := trimTornFiles(l); err != nil {
		return nil, err
	}
	p, failure := startServer(ctx, l, command)
	if failure == nil || !damagedData.MatchString(failure.Error()) {
		return p, failure
	}
	for _, name := range []string{aofFolder, aofFile} {
		if err := setAside(l, name, failure); err != nil {
			return nil, errors.Join(failure, fmt.Errorf("set %s aside: %w", name, err))
		}
	}
	return startServer(ctx, l, command)
}

// trimTornFiles runs before every start, because Redis would load a last value that ends in zeros without a word.
func trimTornFiles(l *launcher) error {
	names, _ := fs.Glob(l.folder.root.FS(), aofFolder+"/*.incr.aof") // fails only on a malformed pattern
	for _, name := range append(names, aofFile) {
		cut, err := trimTornTail(l.folder.root, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("check %s: %w", name, err)
		}
		if cut > 0 {
			l.log.Warn("cut a damaged tail off the append-only file; the latest sign-ins may be lost", "file", name, "bytes", cut)
		}
	}
	return nil
}

// trimTornTail cuts a file after its last whole command, and returns how many bytes went.
func trimTornTail(root *os.Root, name string) (int64, error) {
	file, err := root.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || startsWithSnapshot(file) {
		return 0, err
	}
	intact, err := intactLength(file)
	if err != nil || intact == info.Size() {
		return 0, err
	}
	return info.Size() - intact, errors.Join(file.Truncate(intact), file.Sync())
}

// startsWithSnapshot is true of Redis 6's file once it has been rewritten. Only Redis can tell where the commands begin.
func startsWithSnapshot(file *os.File) bool {
	start := make([]byte, len("REDIS"))
	_, _ = file.ReadAt(start, 0) // A shorter file has none.
	return bytes.Equal(start, []byte("REDIS"))
}

// setAside keeps damaged data for a look, in place of any that was kept before.
func setAside(l *launcher, name string, cause error) error {
	if _, err := l.folder.root.Lstat(name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	kept := name + ".damaged"
	if err := l.folder.root.RemoveAll(kept); err != nil {
		return err
	}
	if err := l.folder.rename(name, kept); err != nil {
		return err
	}
	l.log.Error("the data is damaged, so the server starts empty; everyone signs in again, and no record is lost", "kept", kept, "error", cause)
	return nil
}
