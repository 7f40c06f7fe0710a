specificationVersion: jobtemplate-2023-09
name: "@name"
parameterDefinitions:
  - name: Blender
    type: STRING
    default: blender
    description: Blender's program on the farm's machines.
  - name: JobFolder
    type: PATH
    objectType: DIRECTORY
    dataFlow: IN
    default: "."
    description: The folder that holds this template.
  - name: Output
    type: PATH
    objectType: DIRECTORY
    dataFlow: OUT
    default: out
    description: Where all tasks write.
steps:
  - name: Render
    parameterSpace:
      taskParameterDefinitions:
        - name: Task
          type: INT
          range: "1-@tasks"
    script:
      actions:
        onRun:
          command: "{{Param.Blender}}"
          args: [
            --background, --factory-startup, --python-exit-code, "1",
            --python, "{{Param.JobFolder}}/task.py", "--", "{{Task.Param.Task}}", "{{Param.Output}}"
          ]
  - name: Finish
    description: Checks that no frame is missing, and makes the video or the contact sheet.
    dependencies:
      - dependsOn: Render
    script:
      actions:
        onRun:
          command: "{{Param.Blender}}"
          args: [
            --background, --factory-startup, --python-exit-code, "1",
            --python, "{{Param.JobFolder}}/task.py", "--", "0", "{{Param.Output}}"
          ]
