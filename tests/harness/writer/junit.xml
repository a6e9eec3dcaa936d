<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
{%- for suite in suites %}
  <testsuite name="{{ suite.name }}" tests="{{ suite.cases|length }}" failures="{{ suite.failures }}" errors="0" skipped="{{ suite.skipped }}" time="{{ suite.time }}" file="{{ suite.file }}">
  {%- for case in suite.cases %}
    <testcase name="{{ case.name }}" classname="{{ suite.class }}"{% if has_a_file_for_each_case %} file="{{ suite.file }}"{% endif %} time="{{ case.time }}">
    {%- if case.status == "failed" %}<failure message="{{ case.message }}">{{ case.detail }}</failure>
    {%- elif case.status != "passed" %}<skipped message="{{ case.status }}: {{ case.message }}"/>
    {%- endif -%}
    </testcase>
  {%- endfor %}
  {%- if appendix and loop.last %}
    <system-out>{{ appendix }}</system-out>
  {%- endif %}
  </testsuite>
{%- endfor %}
{%- if problems %}
  <testsuite name="Problems in the feature files" tests="{{ problems|length }}" failures="{{ problems|length }}" errors="0" skipped="0" time="0">
  {%- for problem in problems %}
    <testcase name="Problem {{ loop.index }}" classname="problems"><failure message="{{ problem }}">{{ problem }}</failure></testcase>
  {%- endfor %}
  </testsuite>
{%- endif %}
</testsuites>
