// The entry of the API reference's bundle.
import 'swagger-ui-dist/swagger-ui.css';
import SwaggerUI from 'swagger-ui-dist/swagger-ui-bundle.js';

SwaggerUI({
  url: new URL('openapi.yaml', location.href).href,
  dom_id: '#reference',
  validatorUrl: null,
  deepLinking: true,
});
