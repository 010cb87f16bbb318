version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - misspell
    - noctx
    - unconvert
    - usestdlibvars
  settings:
    exhaustive:
      default-signifies-exhaustive: true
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

formatters:
  enable: [gofmt]
