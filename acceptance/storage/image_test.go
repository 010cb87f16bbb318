package storage

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestImageOfEachFormatOnEachKindOfStorage(t *testing.T) {
	w := harness.New(t)
	w.WriteFile("disk.raw", harness.ImageBytes("raw"))
	w.WriteFile("cd.iso", strings.Repeat("\x00", 0x8000)+"\x01CD001"+harness.ImageBytes("iso"))
	w.QemuImg("convert", "-O", "qcow2", "disk.raw", "облако 1.qcow2")
	w.QemuImg("resize", "облако 1.qcow2", "2G")
	files := map[string]string{"qcow": "облако 1.qcow2", "raw": "disk.raw", "iso": "cd.iso"}
	manifest := tf.LinuxVM("web", `cdrom_id = zvirt_image.iso_data.id`, tf.Block("disk_attachment", `disk_id = zvirt_image.qcow_data.id`))
	for kind, file := range files {
		manifest += tf.Image("data", kind+"_data", `source_file = "`+file+`"`) +
			tf.Image("block", kind+"_block", `source_file = "`+file+`"`)
	}
	w.AsLimitedUser()
	w.Apply(manifest)

	for alias, want := range map[string][]any{
		"qcow_data":  {"cow", true, "data", 2 * harness.GiB},
		"raw_data":   {"raw", true, "data", int64(64 << 10)},
		"iso_data":   {"raw", true, "iso", int64(100 << 10)},
		"qcow_block": {"cow", true, "data", 2 * harness.GiB},
		"raw_block":  {"raw", false, "data", 128 * harness.MiB},
		"iso_block":  {"raw", false, "iso", 128 * harness.MiB},
	} {
		kind, _, _ := strings.Cut(alias, "_")
		disk, sum := w.Disk(alias), harness.ImageSum(w.ReadFile(files[kind]))
		harness.Equal(t, alias, []any{disk.Format, disk.Sparse, disk.ContentType, disk.Size}, want)
		harness.Equal(t, alias, []string{disk.Status, disk.Content.SHA256, w.Attr("zvirt_image."+alias, "sha256")},
			[]string{"ok", sum, sum})
	}
	harness.Equal(t, "timeout policy", w.Sim.Transfers()[0].TimeoutPolicy, "cancel")
	harness.Equal(t, "sessions left open", w.Sim.Sessions(), 0)
	w.PlanFails(strings.Replace(manifest, `alias = "iso_block"`, `alias = "other"`, 1)).Says("An ISO cannot be edited")
	w.Write(manifest)
	w.Destroy()
}

func TestImageIsReplacedOnlyForOtherContent(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.WriteFile("a.raw", harness.ImageBytes("one"))
		w.Apply(tf.Image("data", "base", `source_file = "a.raw"`))
		first := w.Disk("base").ID

		if err := os.Rename(w.Path("a.raw"), w.Path("b.raw")); err != nil {
			t.Fatal(err)
		}
		w.PlansNothing().Says("Image left as it is")
		moved := tf.Image("data2", "base", `source_file = "b.raw"`, `description = "Базовый"`)
		w.Apply(moved).Says("0 added, 1 changed, 0 destroyed")
		disk := w.Disk("base")
		harness.Equal(t, "kept", []any{disk.ID, disk.DomainID, disk.Description, len(w.Sim.Transfers())},
			[]any{first, w.Sim.IDs.Data2, "Базовый", 1})

		w.WriteFile("b.raw", harness.ImageBytes("two"))
		w.PlanFails(tf.Image("data2", "base", `source_file = "b.raw"`, `sha256 = "`+harness.ImageSum("other")+`"`)).
			Says("its checksum is " + harness.ImageSum(harness.ImageBytes("two")))
		w.Apply(moved).Says("forces replacement", "1 added, 0 changed, 1 destroyed")
		harness.Equal(t, "content", []any{w.Disk("base").Content.SHA256, len(w.Sim.Disks())},
			[]any{harness.ImageSum(harness.ImageBytes("two")), 1})
		w.Destroy()
	})
}

func TestImageFromAURLKeepsEverySecret(t *testing.T) {
	w := harness.New(t)
	var downloads atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		if password != "hunter2" || !strings.HasPrefix(r.URL.RawQuery, "sig=signed") || r.URL.Path == "/gone" {
			http.NotFound(reply, r)
			return
		}
		downloads.Add(1)
		_, _ = io.WriteString(reply, harness.ImageBytes(r.URL.Path[:4])) // in chunks, with no length
	}))
	defer server.Close()
	from := func(path string, lines ...string) string {
		return tf.Image("data", "base",
			append(lines, fmt.Sprintf(`source_url = "http://me:hunter2@%s%s"`, server.Listener.Addr(), path))...)
	}
	pin := func(seed string) string {
		return `sha256 = "` + strings.ToUpper(harness.ImageSum(harness.ImageBytes(seed))) + `"`
	}
	secrets := []string{"hunter2", "sig=signed"}
	w.Env = append(w.Env, "TF_LOG_PROVIDER=TRACE", "TF_LOG_PATH="+w.Path("trace.log"))

	w.ApplyFails(from("/one?sig=signed", pin("/two"))).Says("its checksum is", server.URL+"/one").Omits(secrets...)
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Apply(from("/one?sig=signed")).Omits(secrets...)
	first := w.Disk("base").ID

	w.ApplyFails(from("/two?sig=signed")).Omits(secrets...).
		Says("Other content needs sha256", "serves other content than was uploaded",
			`set sha256 = "`+harness.ImageSum(harness.ImageBytes("/two"))+`"`)
	w.Apply(from("/one/mirror?sig=signed"))
	before := downloads.Load()
	w.Apply(from("/one/mirror?sig=signed-again", pin("/one"))).Omits("needs sha256")
	harness.Equal(t, "kept", []any{w.Disk("base").ID, len(w.Sim.Transfers()), before, downloads.Load()},
		[]any{first, 1, int64(4), int64(4)})

	w.Plan(from("/gone?sig=signed", pin("/two"))).Says("cannot be downloaded", "HTTP 404").Omits(secrets...)
	w.Apply(from("/two?sig=signed", pin("/two"))).Says("forces replacement").Omits("cannot be downloaded")
	harness.Equal(t, "content", w.Disk("base").Content.SHA256, harness.ImageSum(harness.ImageBytes("/two")))

	w.Log("trace.log").Says("Downloading "+server.URL+"/two", "Uploading the image", "<transfer_url>***").
		Omits(append(secrets, w.Sim.Transfers()[0].Ticket, w.Sim.Transfers()[1].Ticket)...)
	for _, request := range w.Sim.Matching(imageData) {
		harness.Equal(t, "credential for the image service", request.Header.Get("Authorization"), "")
	}
}

func TestImageUploadThatFailsLeavesNothing(t *testing.T) {
	w := harness.New(t)
	w.WriteFile("a.raw", harness.ImageBytes("one"))
	manifest := tf.Image("data", "base", `source_file = "a.raw"`)
	w.Env = append(w.Env, "ZVIRT_RETRY_TIMEOUT="+harness.Seconds(3))
	ticket := func() string { return w.Sim.Transfers()[0].Ticket }
	for _, c := range []struct {
		fault simulator.Fault
		says  string
	}{
		{simulator.Fault{Match: imageData,
			Refuse: &simulator.Response{Status: 403, Body: "Ticket 0b7c61f2-6d0a-4a0e-9d3c-5a1f0e9b2c44 expired"}},
			"refused the upload: Ticket *** expired (HTTP 403)"},
		{simulator.Fault{Match: imageData, LoseReply: true}, "cannot be reached"},
		{simulator.Fault{Match: simulator.Match{Path: "/imagetransfers/*/finalize"}, FailTask: true}, "the engine ended the transfer"},
		{simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/imagetransfers"},
			Refuse: simulator.EngineFault(400, "Нет хоста")}, "Нет хоста"},
	} {
		w.Sim.Inject(c.fault)
		w.ApplyFails(manifest).Says(c.says).Omits(ticket(), "/images/")
		imageLeftNothing(t, w)
		w.Sim.ClearFaults()
	}

	w.Sim.Inject(simulator.Fault{Match: imageData, Times: 1, Before: func(simulator.Request) { w.Sim.ExpireTokens() }, LoseReply: true})
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/imagetransfers"}, Times: 1, LoseReply: true})
	w.Apply(manifest)
	harness.Equal(t, "after passing faults",
		[]any{w.Disk("base").Content.SHA256, len(w.Sim.Disks())}, []any{harness.ImageSum(harness.ImageBytes("one")), 1})
}

func TestImageSourcesThatCannotWork(t *testing.T) {
	w := harness.New(t)
	w.WriteFile("a.xz", "\xfd7zXZ\x00"+harness.ImageBytes("one"))
	w.PlanFails(tf.Image("data", "none")+tf.Image("data", "missing", `source_file = "no.qcow2"`)+
		tf.Image("data", "packed", `source_file = "a.xz"`)).
		Says("needs source_file or source_url", "no such file", "compressed with xz")
	w.PlanFails(tf.Image("data", "both", `source_file = "a"`, `source_url = "http://127.0.0.1/a"`)+
		tf.Image("data", "sum", `sha256 = "abc"`)+
		tf.Image("data", "scheme", `source_url = "ftp://me:hunter2@127.0.0.1/a"`)).
		Says("Give either source_file or source_url", "64 hexadecimal digits", "source_url must be an address").Omits("hunter2")
}

func TestImportedImageIsNotUploadedAgain(t *testing.T) {
	w := harness.New(t)
	w.ByHand("POST", "/disks", byhand.DiskXML("base"))
	w.WriteFile("a.raw", harness.ImageBytes("one"))
	untouched := w.Watch()
	manifest := tf.Image("data", "base", `source_file = "a.raw"`)
	w.Apply(manifest + tf.Import("zvirt_image.base", "base")).Says("Image taken on trust")
	untouched()
	w.WriteFile("a.raw", harness.ImageBytes("two"))
	w.Plan(manifest).Says("must be replaced")
}
