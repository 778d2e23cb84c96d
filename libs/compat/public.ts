export {
  type Breaking,
  checkCompatibility,
  type Compatibility,
  type Compatible,
  type Unknown,
} from './compatibility.js';
