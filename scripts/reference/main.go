// Command reference finishes the pages that tfplugindocs has written into a directory. It gives each its
// subcategory in the registry, and arranges the VM's page by subject. scripts/docs runs it.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: reference DIR")
	}
	pages, err := filepath.Glob(filepath.Join(os.Args[1], "*", "*.md"))
	if err != nil {
		log.Fatal(err)
	}
	for _, page := range pages {
		if err := finish(page); err != nil {
			log.Fatalf("%s: %v", page, err)
		}
	}
}

func finish(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(path), ".md")
	subcategory, err := subcategoryOf(name)
	if err != nil {
		return err
	}
	page := strings.Replace(string(content), `subcategory: ""`, fmt.Sprintf("subcategory: %q", subcategory), 1)
	if name == "vm" && filepath.Base(filepath.Dir(path)) == "resources" {
		if page, err = arrangeVM(page, vmAttributes()); err != nil {
			return err
		}
	}
	return os.WriteFile(path, []byte(page), 0o644)
}
