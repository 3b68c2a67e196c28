package blob_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/blob"
)

func TestDiskKeepsTheContract(t *testing.T) {
	testContract(t, func(t *testing.T) blob.Store {
		t.Helper()
		return blob.NewDisk(filepath.Join(t.TempDir(), "data", "photos"))
	})
}

func TestTheFirstPutCreatesAPrivateFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "photos")
	disk := blob.NewDisk(dir)
	require.NoDirExists(t, dir)

	put(t, disk, key)
	for path, want := range map[string]fs.FileMode{".": 0o700, "k3": 0o700, "k3/" + key: 0o600} {
		info, err := os.Stat(filepath.Join(dir, path))
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), path)
	}
}

func TestASweepFindsAnAbandonedPutAndNoStrangersFile(t *testing.T) {
	dir := t.TempDir()
	abandoned := key + ".123456.tmp"
	for _, path := range []string{"k3/" + abandoned, "notes.txt", "k3/other.jpg", "k3/k3-README", "backup/k3/" + key} {
		path = filepath.Join(dir, path)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, nil, 0o600))
	}
	disk := blob.NewDisk(dir)
	require.Equal(t, []string{abandoned}, list(t, disk))
	require.NoError(t, disk.Delete(t.Context(), abandoned))
	assert.NoFileExists(t, filepath.Join(dir, "k3", abandoned))
}

func TestAFailedPutLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "k3", key), 0o700))
	disk := blob.NewDisk(dir)
	require.Error(t, disk.Put(t.Context(), key, []byte("photo")))
	assert.Empty(t, list(t, disk))
}

func TestTheFolderMayBeALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "photos")
	require.NoError(t, os.Symlink(t.TempDir(), link))
	disk := blob.NewDisk(link)
	put(t, disk, key)
	assert.Equal(t, []string{key}, list(t, disk))
}

func TestWhatRootPutsBelongsToTheOwnerOfTheFolderAbove(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can write in another user's folder")
	}
	const owner = 12345
	data := t.TempDir()
	require.NoError(t, os.Chown(data, owner, owner))

	put(t, blob.NewDisk(filepath.Join(data, "photos")), key)

	for _, path := range []string{"photos", "photos/k3", "photos/k3/" + key} {
		info, err := os.Stat(filepath.Join(data, path))
		require.NoError(t, err)
		assert.EqualValues(t, owner, info.Sys().(*syscall.Stat_t).Uid, path)
	}
}
