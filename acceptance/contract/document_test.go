package contract

import "testing"

func TestConditions(t *testing.T) {
	root := newReply(200, "application/xml", `<vm id="1"><comment></comment><script>a=b</script>
		<nic><name>one</name><profile id="p"/></nic><nic><name>two</name></nic></vm>`).root
	for condition, holds := range map[string]bool{
		"@id=1": true, "@id=2": false, "!@id=2": true, "!@id=1": false,
		"comment": true, "comment=": true, "!comment": false, "absent": false, "absent=": false, "!absent": true,
		"script=a=b": true, "script~=b": true, "script~c": false,
		"nic/name=one,two": true, "nic/name=one": false,
		"nic[profile/@id=p]/name=one": true, "nic[!profile]/name=two": true, "nic[name=two][profile]": false,
	} {
		if difference := root.differs(condition); (difference == "") != holds {
			t.Errorf("%s: want it to hold: %t, got %q", condition, holds, difference)
		}
	}
}
