version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - lll
    - misspell
    - noctx
    - unconvert
    - usestdlibvars
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    lll:
      line-length: 140
      tab-width: 4
    forbidigo:
      forbid:
        - pattern: ^client\.(Act|ActOnce|Batched|Create|Delete|Get|GetCached|List|ListCached|Post|Put|ReadAhead|Remove|RemoveAndWait|Search\w+|Update)$
          msg: requests are made in package client, by a part
    # Imports run one way: tfprotov6 -> resources -> schema and client.
    depguard:
      rules:
        schema:
          files: ["${base-path}/schema/**"]
          deny:
            - {pkg: terraform-provider-zvirt/client, desc: schema knows nothing of the engine}
            - {pkg: terraform-provider-zvirt/resources, desc: resources import schema}
            - {pkg: terraform-provider-zvirt/tfprotov6, desc: the server imports schema}
        client:
          files: ["${base-path}/client/**"]
          deny:
            - {pkg: github.com/hashicorp/terraform-plugin-go, desc: the client knows nothing of Terraform's types}
            - {pkg: terraform-provider-zvirt/schema, desc: the client knows nothing of Terraform's types}
            - {pkg: terraform-provider-zvirt/resources, desc: resources import the client}
            - {pkg: terraform-provider-zvirt/tfprotov6, desc: the server imports the client}
        resources:
          files: ["${base-path}/resources/**"]
          deny:
            - {pkg: github.com/hashicorp/terraform-plugin-go, desc: tftypes stays inside schema and tfprotov6}
            - {pkg: terraform-provider-zvirt/tfprotov6, desc: the server imports resources}
        # The lifecycle, and what the kinds share beside it, know no kind and no object of the engine.
        shared:
          files: ["${base-path}/resources/{format,lifecycle,lookup,mapping,recycle}/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/google/uuid
            - terraform-provider-zvirt/client$
            - terraform-provider-zvirt/client/transport
            - terraform-provider-zvirt/resources/lifecycle
            - terraform-provider-zvirt/resources/lookup
            - terraform-provider-zvirt/schema
        kinds:
          files: ["${base-path}/resources/*/**", "!$test"]
          deny:
            - {pkg: terraform-provider-zvirt/resources$, desc: the catalog lists the kinds}
            - {pkg: terraform-provider-zvirt/resources/provider, desc: only the catalog connects}
        server:
          files: ["${base-path}/tfprotov6/**", "!$test"]
          deny:
            - {pkg: terraform-provider-zvirt/client, desc: the server only decodes and encodes}
            - {pkg: terraform-provider-zvirt/resources$, desc: main hands it the catalog}
            - {pkg: terraform-provider-zvirt/resources/access, desc: the server knows no kind}
            - {pkg: terraform-provider-zvirt/resources/compute, desc: the server knows no kind}
            - {pkg: terraform-provider-zvirt/resources/network, desc: the server knows no kind}
            - {pkg: terraform-provider-zvirt/resources/sdn, desc: the server knows no kind}
            - {pkg: terraform-provider-zvirt/resources/site, desc: the server knows no kind}
            - {pkg: terraform-provider-zvirt/resources/storage, desc: the server knows no kind}
        # In the client and the simulator, compute stands on the other domains, and all on site.
        below-compute:
          files: ["${base-path}/{client,simulator}/{access,network,site,storage}/**", "!$test"]
          deny:
            - {pkg: terraform-provider-zvirt/client/compute, desc: compute imports this domain}
            - {pkg: terraform-provider-zvirt/simulator/compute, desc: compute imports this domain}
            - {pkg: terraform-provider-zvirt/simulator/engine, desc: it assembles the domains}
        bottom:
          files: ["${base-path}/{client,simulator}/site/**", "${base-path}/simulator/core/**", "!$test"]
          deny:
            - {pkg: terraform-provider-zvirt/client/access, desc: that domain imports this}
            - {pkg: terraform-provider-zvirt/client/network, desc: that domain imports this}
            - {pkg: terraform-provider-zvirt/client/storage, desc: that domain imports this}
            - {pkg: terraform-provider-zvirt/simulator/access, desc: that domain imports this}
            - {pkg: terraform-provider-zvirt/simulator/network, desc: that domain imports this}
            - {pkg: terraform-provider-zvirt/simulator/storage, desc: that domain imports this}
        migrate:
          files: ["${base-path}/{migrate,cmd/zvirt-migrate}/**", "!$test"]
          deny:
            - {pkg: terraform-provider-zvirt/client, desc: zvirt-migrate does not link the provider}
            - {pkg: terraform-provider-zvirt/resources, desc: zvirt-migrate does not link the provider}
            - {pkg: terraform-provider-zvirt/schema, desc: zvirt-migrate does not link the provider}
            - {pkg: terraform-provider-zvirt/tfprotov6, desc: zvirt-migrate does not link the provider}
        simulator:
          files: ["${base-path}/simulator/**"]
          deny:
            - {pkg: terraform-provider-zvirt/client, desc: shared wire types would let mistakes cancel out}
            - {pkg: terraform-provider-zvirt/schema, desc: the simulator stands alone}
            - {pkg: terraform-provider-zvirt/resources, desc: the simulator stands alone}
            - {pkg: terraform-provider-zvirt/tfprotov6, desc: the simulator stands alone}
        provider:
          files:
            - "${base-path}/main.go"
            - "${base-path}/{client,migrate,resources,schema,tfprotov6}/**"
            - "!$test"
          deny:
            - {pkg: terraform-provider-zvirt/simulator, desc: the provider contains no code that knows of the simulator}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path: ^client/}

formatters:
  enable: [gofmt]
