package imagefile

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestImagesMadeByQemuImg(t *testing.T) {
	if _, err := exec.LookPath("qemu-img"); err != nil {
		t.Skip("qemu-img is not installed")
	}
	dir := t.TempDir()
	for _, c := range []struct{ name, options, want string }{
		{"v3", "-f qcow2", "qcow2 8388608"},
		{"v2", "-f qcow2 -o compat=0.10", "qcow2 8388608"},
		{"raw", "-f raw", "raw 8388608"},
		{"layer", "-f qcow2 -b v3 -F qcow2", "backing file"},
		{"split", "-f qcow2 -o data_file=data", "data file"},
		{"v1", "-f qcow", "version of qcow"},
		{"vmdk", "-f vmdk", "a VMDK image"},
		{"flat", "-f vmdk -o subformat=monolithicFlat", "a VMDK descriptor"},
		{"vhdx", "-f vhdx", "a VHDX image"},
		{"vhd", "-f vpc", "a VHD image"},
		{"vdi", "-f vdi", "a VDI image"},
	} {
		command := exec.CommandContext(t.Context(), "qemu-img", strings.Fields("create "+c.options+" "+c.name+" 8M")...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		if got := verdict(Open(filepath.Join(dir, c.name))); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func verdict(file *File, err error) string {
	if err != nil {
		return err.Error()
	}
	defer file.Close()
	return fmt.Sprint(file.Format, " ", file.VirtualSize)
}

func TestFilesThatAreNoDiskImages(t *testing.T) {
	padding := strings.Repeat("\x00", 0x8000)
	for content, want := range map[string]string{
		padding + "\x01CD001":                 "iso 32774",
		"\xfd7zXZ\x00" + padding:              "Unpack it first",
		"\uFEFF\r\n<!DOCTYPE HTML>" + padding: "web page",
		"":                                    "only 0 bytes",
		"QFI\xfb\x00\x00\x00\x03":             "only 8 bytes",
		"QFI\xfb\x00\x00\x00\x03" + strings.Repeat("\x00", 16) + "\xff" + padding: "limit of 8 TiB",
	} {
		path := filepath.Join(t.TempDir(), "образ")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := verdict(Open(path)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := verdict(Open(t.TempDir())); !strings.Contains(got, "not a regular file") {
		t.Errorf("a directory gives %q", got)
	}
}

func TestDownloadKeepsItsSecrets(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	image := bytes.Repeat([]byte("zvirt..."), 1<<10)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Referer()+r.Header.Get("Authorization") != "" {
			t.Errorf("the mirror got %v", r.Header)
		}
		_, _ = w.Write(image)
	}))
	defer mirror.Close()
	routes := http.NewServeMux()
	routes.Handle("/mirrored", http.RedirectHandler(mirror.URL, http.StatusFound))
	routes.Handle("/loop", http.RedirectHandler("/loop?sig=secret", http.StatusFound))
	routes.Handle("/malformed", http.RedirectHandler("http://%zz/?sig=secret", http.StatusFound))
	routes.HandleFunc("/short", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "4096") })
	routes.HandleFunc("/huge", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", fmt.Sprint(MaxSize+1)) })
	routes.HandleFunc("/dropped", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	plain, secure := httptest.NewServer(routes), httptest.NewTLSServer(routes)
	defer plain.Close()
	defer secure.Close()

	for url, want := range map[string]string{
		plain.URL + "/mirrored": "raw 8192", secure.URL + "/mirrored": "not HTTPS",
		plain.URL + "/loop": "more than 10 times", plain.URL + "/malformed": "malformed",
		plain.URL + "/short": "stopped after 0 bytes", plain.URL + "/huge": "limit of 8 TiB",
		plain.URL + "/dropped": "EOF", plain.URL + "/missing": "HTTP 404",
	} {
		address, err := ParseAddress(strings.Replace(url, "://", "://user:secret@", 1) + "?sig=secret")
		if err != nil || address.String() != url {
			t.Fatalf("%s reads as %s, %v", url, address, err)
		}
		got := verdict(address.Download(t.Context(), secure.Client().Transport))
		if !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestStreamHashesWhatItHandsOut(t *testing.T) {
	image, path := bytes.Repeat([]byte("zvirt..."), 1<<10), filepath.Join(t.TempDir(), "raw")
	if err := os.WriteFile(path, image, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stream := file.Stream(t.Context())
	// The file changes after it was opened.
	image[0] = 'Z'
	if err := os.WriteFile(path, image, 0o600); err != nil {
		t.Fatal(err)
	}
	if read, _ := io.ReadAll(stream); !bytes.Equal(read, image) || stream.SHA256() != fmt.Sprintf("%x", sha256.Sum256(image)) {
		t.Errorf("read %d bytes with the checksum %s", len(read), stream.SHA256())
	}
}
