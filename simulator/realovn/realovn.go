package realovn

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const (
	schemaDirectory = "/usr/share/ovn"
	patience        = 30 * time.Second
)

// Options configure Start.
type Options struct {
	// TLS also serves the northbound database on loopback, with the server
	// certificate of TLS, to clients whose certificate its CA has issued.
	TLS *PKI
}

// OVN is a running control plane. It stops when the test ends.
type OVN struct {
	// Northbound and Southbound are "unix:" addresses.
	Northbound, Southbound string
	// NorthboundTLS is an "ssl:" address, if Options.TLS was given.
	NorthboundTLS string

	t         testing.TB
	directory string
}

// Start starts OVN with empty databases, or skips the test.
func Start(t testing.TB, options Options) *OVN {
	t.Helper()
	if os.Getenv("ZVIRT_TEST_OVN") != "1" {
		t.Skip("needs real OVN: install ovn-central and set ZVIRT_TEST_OVN=1")
	}
	// t.TempDir can be too long for the path of a socket.
	directory, err := os.MkdirTemp("", "ovn")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(directory) })
	o := &OVN{t: t, directory: directory}

	var listenTLS []string
	if pki := options.TLS; pki != nil {
		listenTLS = []string{
			"--remote=pssl:0:127.0.0.1",
			"--private-key=" + pki.ServerKeyFile, "--certificate=" + pki.ServerCertFile, "--ca-cert=" + pki.CAFile,
		}
	}
	o.Northbound = o.startDatabase("nb", listenTLS...)
	o.Southbound = o.startDatabase("sb")
	if options.TLS != nil {
		o.NorthboundTLS = "ssl:127.0.0.1:" + o.awaitLog("nb", `listening on port (\d+)`)[1]
	}
	o.daemon("northd", "ovn-northd", "--ovnnb-db="+o.Northbound, "--ovnsb-db="+o.Southbound)
	o.Nbctl("init")
	o.Sync()
	return o
}

func (o *OVN) path(name string) string { return filepath.Join(o.directory, name) }

func (o *OVN) startDatabase(name string, arguments ...string) string {
	file, socket := o.path(name+".db"), o.path(name+".sock")
	o.run("ovsdb-tool", "create", file, filepath.Join(schemaDirectory, "ovn-"+name+".ovsschema"))
	o.daemon(name, "ovsdb-server", append(arguments, "--remote=punix:"+socket, file)...)
	o.awaitLog(name, `ovsdb-server \(Open vSwitch\)`)
	return "unix:" + socket
}

func (o *OVN) command(ctx context.Context, program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, arguments...)
	// Nothing may reach an OVN that the machine itself runs.
	command.Env = []string{"OVS_RUNDIR=" + o.directory, "OVN_RUNDIR=" + o.directory}
	return command
}

func (o *OVN) daemon(name, program string, arguments ...string) {
	o.t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	common := []string{"--unixctl=" + o.path(name+".ctl"), "--log-file=" + o.path(name+".log"), "-vsyslog:off"}
	command := o.command(ctx, program, append(common, arguments...)...)
	o.t.Cleanup(func() {
		stop()
		_ = command.Wait()
	})
	if err := command.Start(); err != nil {
		o.t.Fatalf("starting %s, which ovn-central installs: %v", program, err)
	}
}

func (o *OVN) awaitLog(name, pattern string) []string {
	o.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		log, _ := os.ReadFile(o.path(name + ".log"))
		if match := wanted.FindStringSubmatch(string(log)); match != nil {
			return match
		}
		if time.Now().After(deadline) {
			o.t.Fatalf("the %s database did not start:\n%s", name, log)
		}
	}
}

func (o *OVN) run(program string, arguments ...string) string {
	o.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var complaints strings.Builder
	command := o.command(ctx, program, arguments...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		o.t.Fatalf("%s %q: %v\n%s", program, arguments, err, &complaints)
	}
	return string(output)
}

// Nbctl runs ovn-nbctl and returns what it prints.
func (o *OVN) Nbctl(arguments ...string) string {
	o.t.Helper()
	return o.run("ovn-nbctl", append([]string{"--db=" + o.Northbound}, arguments...)...)
}

// Sync waits until ovn-northd has acted on every change so far.
func (o *OVN) Sync() {
	o.t.Helper()
	o.Nbctl("--wait=sb", "sync")
}

// Sbctl runs ovn-sbctl and returns what it prints.
func (o *OVN) Sbctl(arguments ...string) string {
	o.t.Helper()
	o.Sync()
	return o.run("ovn-sbctl", append([]string{"--db=" + o.Southbound}, arguments...)...)
}

// Trace follows the first packet of a connection and returns what is done to
// it, as ovn-trace's detailed and minimal output with ports named by id. flow is an
// expression such as `inport == "ID" && eth.src == ... && ip4.dst == ...`.
func (o *OVN) Trace(flow string, options ...string) string {
	o.t.Helper()
	return o.trace("new", flow, options)
}

// TraceReply follows a packet that answers a connection. ovn-trace keeps no connections, so the trace shows where
// a translation is undone, and the addresses stay as they are.
func (o *OVN) TraceReply(flow string) string {
	o.t.Helper()
	return o.trace("est,rpl", flow, nil)
}

func (o *OVN) trace(state, flow string, options []string) string {
	o.t.Helper()
	o.Sync()
	arguments := append([]string{"--db=" + o.Southbound, "--detailed", "--minimal", "--no-friendly-names"}, options...)
	const lookups = 8 // More than a path through two switches and a router makes.
	for range lookups {
		arguments = append(arguments, "--ct="+state)
	}
	return o.run("ovn-trace", append(arguments, flow)...)
}

// Delivered reports whether a trace ends with the packet leaving by port.
func Delivered(trace, port string) bool { return strings.Contains(trace, `output("`+port+`")`) }
