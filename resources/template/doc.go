// Package template is zvirt_template: one version of a template.
package template
