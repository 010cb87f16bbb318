package migrate

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// The most that Plan reads, in bytes.
const (
	MaxFileSize  = 4 << 20
	MaxTotalSize = 32 << 20
)

// loader reads each module once, however many calls and links lead to it.
type loader struct {
	modules  []*module
	findings []Finding
	size     int64
}

func (l *loader) load(dir string) (*module, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory: name the directory that holds the manifests", dir)
	}
	for _, m := range l.modules {
		if os.SameFile(m.info, info) {
			return m, nil
		}
	}
	// "../x" in a linked directory starts from where the link points.
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	m := &module{info: info, isRoot: len(l.modules) == 0, calls: map[string]call{}}
	l.modules = append(l.modules, m)
	if err := l.readFiles(m, dir); err != nil {
		return nil, err
	}
	for f, b := range m.blocks() {
		if b.Type == "module" && len(b.Labels) == 1 {
			if err := l.follow(m, f, b); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

func (l *loader) readFiles(m *module, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	found := false
	for _, entry := range entries {
		native, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if ext := filepath.Ext(native); ext != ".tf" && ext != ".tofu" || strings.HasPrefix(native, ".") || entry.IsDir() {
			continue
		}
		found = true
		path := filepath.Join(dir, entry.Name())
		text, info, err := l.read(path)
		if err != nil {
			return err
		}
		if isJSON {
			l.findings = append(l.findings, jsonFinding(path, text))
			continue
		}
		f, err := newFile(path, text, info)
		if err != nil {
			return err
		}
		m.files = append(m.files, f)
	}
	if !found && m.isRoot {
		return fmt.Errorf("%s holds no .tf or .tofu file: name the directory in which you run terraform or tofu", dir)
	}
	return nil
}

func (l *loader) read(path string) (string, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", nil, err
	}
	l.size += info.Size()
	switch {
	case !info.Mode().IsRegular():
		return "", nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > MaxFileSize:
		return "", nil, fmt.Errorf("%s is larger than the limit of %d MiB: split it", path, MaxFileSize>>20)
	case l.size > MaxTotalSize:
		return "", nil, fmt.Errorf("%s takes the manifests past the limit of %d MiB in all", path, MaxTotalSize>>20)
	}
	text, err := os.ReadFile(path)
	return string(text), info, err
}

func jsonFinding(path, text string) Finding {
	return Finding{
		Path: path, Line: 1,
		Message: "JSON manifests are not rewritten, nor their modules followed. " +
			"In this file or its generator, make nic an object keyed by name " +
			"and gateway an object, and move interface and nat_rule to zvirt_router_interface and zvirt_router_nat resources",
		Optional: !strings.Contains(text, vmType) && !strings.Contains(text, routerType),
	}
}

func (l *loader) follow(m *module, f *file, b *hclsyntax.Block) error {
	name := b.Labels[0]
	c := m.calls[name]
	c.repeated = c.repeated || repetition(b) != nil
	if attr := b.Body.Attributes["source"]; attr != nil {
		source, _ := literal(attr.Expr)
		source = strings.ReplaceAll(source, `\`, "/")
		if strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
			var err error
			if c.module, err = l.load(filepath.Join(filepath.Dir(f.path), source)); err != nil {
				return fmt.Errorf("%s:%d: module %q: %w", f.path, attr.SrcRange.Start.Line, name, err)
			}
		} else {
			f.advise(attr.SrcRange, "", "module %q is not at a local path and was not read. "+
				"If it declares a zvirt_vm or zvirt_router, use a release of it written for 2.0", name)
		}
	}
	m.calls[name] = c
	return nil
}
