// Package adoption tests import, query and the adoption of objects that are there already.
package adoption
