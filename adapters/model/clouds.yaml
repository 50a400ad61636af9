# The ways in which an agent reaches its models on Bedrock or Vertex AI, by its own settings.
#
# switch, prefix  The agent chooses the cloud by a variable that is switched on, or by the start of the model's name.
# credentials     One of these variables must be set. The agent gets them, the settings and the endpoint.
# endpoint        The variable that takes the place of the cloud's own URL.
# hosts           What the sandbox's proxy lets the agent reach. They may name variables.
- name: Bedrock
  adapter: claude
  switch: CLAUDE_CODE_USE_BEDROCK
  endpoint: ANTHROPIC_BEDROCK_BASE_URL
  credentials: [AWS_BEARER_TOKEN_BEDROCK, AWS_ACCESS_KEY_ID, CLAUDE_CODE_SKIP_BEDROCK_AUTH]
  settings: &awsSettings [AWS_REGION, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN]
  hosts: &awsHosts ["bedrock-runtime.${AWS_REGION}.amazonaws.com", "bedrock.${AWS_REGION}.amazonaws.com"]

- name: Vertex AI
  adapter: claude
  switch: CLAUDE_CODE_USE_VERTEX
  endpoint: ANTHROPIC_VERTEX_BASE_URL
  credentials: [GOOGLE_APPLICATION_CREDENTIALS, CLAUDE_CODE_SKIP_VERTEX_AUTH]
  settings: [ANTHROPIC_VERTEX_PROJECT_ID, CLOUD_ML_REGION]
  hosts: [oauth2.googleapis.com, aiplatform.googleapis.com, "${CLOUD_ML_REGION}-aiplatform.googleapis.com"]

- name: Vertex AI
  adapter: gemini
  switch: GOOGLE_GENAI_USE_VERTEXAI
  endpoint: GOOGLE_VERTEX_BASE_URL
  credentials: [GOOGLE_APPLICATION_CREDENTIALS, GOOGLE_API_KEY]
  settings: &googleSettings [GOOGLE_CLOUD_PROJECT, GOOGLE_CLOUD_LOCATION]
  hosts: &googleHosts [oauth2.googleapis.com, aiplatform.googleapis.com, "${GOOGLE_CLOUD_LOCATION}-aiplatform.googleapis.com"]

- name: Bedrock
  adapter: opencode
  prefix: amazon-bedrock/
  endpoint: AMAZON_BEDROCK_BASE_URL
  credentials: [AWS_BEARER_TOKEN_BEDROCK, AWS_ACCESS_KEY_ID]
  settings: *awsSettings
  hosts: *awsHosts

- name: Vertex AI
  adapter: opencode
  prefix: google-vertex
  endpoint: GOOGLE_VERTEX_BASE_URL
  credentials: [GOOGLE_APPLICATION_CREDENTIALS]
  settings: *googleSettings
  hosts: *googleHosts
